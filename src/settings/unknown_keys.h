#pragma once

#include <map>

#include "settings/value.h"

namespace barehand::settings {

/// Compares files, as they are written, with the declarations.
class KeyChecker {
public:
    /// A warning for each key that nothing declares, whatever its value is.
    std::vector<Remark> unknown_keys(const Json& file);

private:
    void check(const Json& json, const Type& type, const std::string& key, std::vector<Remark>& remarks);
    void check_members(const Json& json, const Type& type, const std::string& key,
                       std::vector<Remark>& remarks);

    Type file_ = file_type();
    std::map<const NamedType*, Type> definitions_;
};

}  // namespace barehand::settings
