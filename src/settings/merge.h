#pragma once

#include "settings/section.h"

namespace barehand::settings {

/// Lays one file over one hand's settings so far. Objects merge, null removes, and everything else,
/// conditions included, replaces whole. The file's section for that hand is laid last.
void lay_over(Json& merged, const Json& file, Side side);

}  // namespace barehand::settings
