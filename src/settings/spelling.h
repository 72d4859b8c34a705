#pragma once

#include <span>
#include <string>
#include <string_view>

namespace barehand::settings {

using Names = std::span<const std::string_view>;

/// The name that is most similar to `given`. Empty if there are no names.
std::string_view nearest(std::string_view given, Names names);
/// Whether `given` is similar enough to `name` to be a likely typo for it.
bool is_typo_for(std::string_view given, std::string_view name);

/// Converts ASCII letters only.
std::string lower_case(std::string_view text);

}  // namespace barehand::settings
