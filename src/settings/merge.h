#pragma once

#include "settings/value.h"

namespace barehand::settings {

/// The group of the gestures that `barehand teach` writes. Such a gesture inherits nothing from an earlier
/// one of the same name.
inline constexpr const char* kTaughtGroup = "taught";
/// In a list of bindings, this stands for the bindings that the target already had.
inline constexpr const char* kEarlierBindings = "...";

/// Merges one file into one hand's settings so far. Objects merge, null removes a key, and any other value,
/// including a condition, replaces the old one. The file's section for that hand is merged last.
///
/// An entry that would adjust or remove something that does not exist is skipped, with a remark under its key
/// in the file.
void merge_into(Json& merged, const Json& file, Side side, std::vector<Remark>& remarks);

}  // namespace barehand::settings
