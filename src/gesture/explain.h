#pragma once

#include "gesture/reading.h"
#include "gesture/recognizer.h"

namespace barehand {

/// Measures every condition, in the order of legend_of(), and finds what keeps each gesture off. The other
/// arguments are those of the recognizer's last step. It allocates only when `reading` has to grow.
void explain(const Recognizer& recognizer, const GestureParams& params, const Scene& scene,
             std::span<const GestureOutput> other_hand, bool starts_allowed, HandReading& reading);

}  // namespace barehand
