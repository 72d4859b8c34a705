#pragma once

#include <string_view>

#include "core/hand/units.h"

namespace barehand {

/// What drives one of the app's hands.
enum class Source { kNone, kHand, kController };

constexpr std::string_view name_of(Source source) {
    return source == Source::kHand ? "hand" : source == Source::kController ? "controller" : "none";
}

struct SourceParams {
    enum class Choice { kAutomatic, kHand, kController };
    Choice use = Choice::kAutomatic;
    Seconds put_down_after = from_ms(700);
    float put_down_beyond_m = from_mm(150);
};

}  // namespace barehand
