#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace barehand {

/// Unscoped, so that it indexes a PerHand.
enum Side : std::size_t { kLeft, kRight };

inline constexpr std::array kSides{kLeft, kRight};

template <typename T>
using PerHand = std::array<T, 2>;

constexpr Side other(Side side) { return side == kLeft ? kRight : kLeft; }
constexpr std::string_view name_of(Side side) { return side == kLeft ? "left" : "right"; }

/// Geometry is written for the right hand. Multiplying x by this factor gives it for `side`.
constexpr float mirror_sign(Side side) { return side == kLeft ? -1.0F : 1.0F; }

}  // namespace barehand
