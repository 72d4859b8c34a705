#pragma once

#include <string>

#include "action/input_binding.h"

namespace barehand {

/// The flags of XrInputSourceLocalizedNameFlags.
struct NameParts {
    bool hand = false;
    bool profile = false;
    bool component = false;
};

/// The name for xrGetInputSourceLocalizedName, such as "Left Hand Oculus Touch Controller Trigger".
std::string source_name(const Profile& profile, const HandPath& path, const NameParts& parts);

}  // namespace barehand
