#pragma once

#include "settings/value.h"

namespace barehand::settings {

/// A gesture that `barehand teach` wrote is in this group, and takes nothing from an earlier one of its name.
inline constexpr const char* kTaughtGroup = "taught";
/// In a list of bindings, it stands for those that the target had before.
inline constexpr const char* kEarlierBindings = "...";

/// Lays one file over one hand's settings so far. Objects merge, null removes, and everything else,
/// conditions included, replaces whole. The file's section for that hand is laid last.
///
/// An entry that would adjust or remove something that is not there is left out, with a remark whose key is
/// as the file has it.
void lay_over(Json& merged, const Json& file, Side side, std::vector<Remark>& remarks);

}  // namespace barehand::settings
