#pragma once

#include <optional>
#include <string>
#include <vector>

// The built-in settings of config/apps.json.
namespace barehand::settings {

struct Document;

/// The names of the entries that apply to an app, as messages give them.
std::vector<std::string> known_app_entries(const std::string& application_name,
                                           const std::string& engine_name);
/// The settings of the entry with that name, or none if `name` is not one that known_app_entries() returns.
std::optional<Document> known_app_document(const std::string& name);

}  // namespace barehand::settings
