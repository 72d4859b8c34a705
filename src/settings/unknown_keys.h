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
    const Type& defined(const Type& type);
    /// Where below the object a key of this name is declared, such as "filter.smoothing". Empty if it is not.
    std::string place_for(std::string_view name, const Type& object, int levels);
    std::string complaint_about(std::string_view name, const Type& object);
    void check(const Json& json, const Type& type, const std::string& key, std::vector<Remark>& remarks);
    void check_members(const Json& json, const Type& type, const std::string& key,
                       std::vector<Remark>& remarks);

    Type file_ = file_type();
    std::map<const NamedType*, Type> definitions_;
};

}  // namespace barehand::settings
