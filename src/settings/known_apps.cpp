#include "settings/known_apps.h"

#include <algorithm>

#include "settings/document.h"

namespace barehand::settings {
namespace {

constexpr std::string_view kEntryPrefix = "built-in ";

Json known_apps() {
    constexpr std::string_view kText =
#include "known_apps.inc"
        ;
    return Json::parse(kText, nullptr, true, true);
}

}  // namespace

std::vector<std::string> known_app_entries(const std::string& application_name,
                                           const std::string& engine_name) {
    const Json apps = known_apps();
    std::vector<std::string> names;
    for (const auto& entry : apps.items()) {
        const auto engines = entry.value().value("engines", std::vector<std::string>());
        const auto prefixes = entry.value().value("app_prefixes", std::vector<std::string>());
        if (std::ranges::count(engines, lower_case(engine_name), lower_case) > 0 ||
            std::ranges::any_of(prefixes, [&](const std::string& prefix) {
                return lower_case(application_name).starts_with(lower_case(prefix));
            })) {
            names.push_back(std::string(kEntryPrefix) + entry.key());
        }
    }
    return names;
}

std::optional<Document> known_app_document(const std::string& name) {
    if (!name.starts_with(kEntryPrefix)) {
        return std::nullopt;
    }
    const Json apps = known_apps();
    const auto entry = apps.find(name.substr(kEntryPrefix.size()));
    if (entry == apps.end()) {
        return std::nullopt;
    }
    return Document{name, entry->at("settings"), Document::Kind::kKnownApp};
}

}  // namespace barehand::settings
