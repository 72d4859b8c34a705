#pragma once

#include <string_view>

namespace barehand {

/// What drives one of the app's hands.
enum class Source { kNone, kHand, kController };

constexpr std::string_view name_of(Source source) {
    return source == Source::kHand ? "hand" : source == Source::kController ? "controller" : "none";
}

}  // namespace barehand
