#pragma once

#include <span>
#include <string>
#include <string_view>

namespace barehand::settings {

using Names = std::span<const std::string_view>;

/// The name that `given` is most likely a slip for.
std::string_view nearest(std::string_view given, Names names);
/// Whether the two are near enough for that to be likely.
bool is_slip_for(std::string_view given, std::string_view name);

/// Only A to Z change.
std::string lower_case(std::string_view text);

}  // namespace barehand::settings
