#include "layer/session/profile_log.h"

#include <fmt/format.h>

#include <algorithm>

#include "platform/log.h"
#include "platform/log_phrases.h"

namespace barehand::layer {
namespace {

void log_info(std::string_view message) { platform::log(platform::LogLevel::kInfo, message); }

}  // namespace

void log_suggestions(const Session& session, const Catalog& catalog) {
    std::string names;
    for (const auto& [path, suggestion] : catalog.suggestions()) {
        if (!suggestion.bindings.empty()) {
            names += fmt::format("{}{}{}", names.empty() ? "" : " ", session.runtime.text(path),
                                 suggestion.profile == nullptr ? " (cannot be emulated)" : "");
        }
    }
    log_info(fmt::format("{}{}", platform::phrase::kSuggested, names.empty() ? "nothing" : names));

    if (std::ranges::none_of(session.settings().offers, &settings::Offer::makes_controller)) {
        log_info(platform::phrase::kNotEmulating);
    } else if (session.actions->bound_profiles().empty()) {
        log_info(platform::phrase::kNoneChosen);
    }
}

}  // namespace barehand::layer
