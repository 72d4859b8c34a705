#include "settings/check.h"

#include "settings/load.h"
#include "settings/presets.h"

namespace barehand::settings {

Findings check(const std::string& file_or_preset) { return load({{file_or_preset, true}}).findings; }

bool is_preset(std::string_view name) { return find_preset(name) != nullptr; }

}  // namespace barehand::settings
