#pragma once

#include <map>

#include "settings/value.h"

namespace barehand::settings {

/// Finds the keys in an unmerged file that no declaration has.
class KeyChecker {
public:
    /// Returns a warning for each undeclared key, whatever its value is.
    std::vector<Remark> unknown_keys(const Json& file);

private:
    const Type& defined(const Type& type);
    /// The path below `object` at which a key of this name is declared, such as "filter.smoothing". Empty if
    /// there is none within `levels`.
    std::string place_for(std::string_view name, const Type& object, int levels);
    std::string warning_for(std::string_view name, const Type& object);
    void check(const Json& json, const Type& type, const std::string& key, std::vector<Remark>& remarks);
    void check_members(const Json& json, const Type& type, const std::string& key,
                       std::vector<Remark>& remarks);

    Type file_ = file_type();
    std::map<const NamedType*, Type> definitions_;
};

}  // namespace barehand::settings
