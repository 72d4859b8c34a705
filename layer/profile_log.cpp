#include "layer/profile_log.h"

#include <fmt/format.h>

#include "platform/log.h"
#include "platform/log_phrases.h"

namespace barehand::layer {
namespace {

void log_info(std::string_view message) { platform::log(platform::LogLevel::kInfo, message); }

void log_pair(std::string_view opening, const PerHand<const Profile*>& profiles, std::string_view if_none) {
    const auto name = [&](Side side) { return profiles[side] != nullptr ? profiles[side]->name : "none"; };
    if (profiles[kLeft] == nullptr && profiles[kRight] == nullptr) {
        log_info(if_none);
    } else if (profiles[kLeft] == profiles[kRight]) {
        log_info(fmt::format("{}{}", opening, name(kLeft)));
    } else {
        log_info(fmt::format("{}left {}, right {}", opening, name(kLeft), name(kRight)));
    }
}

bool emulates(const Session& session, Side side) {
    const settings::Offer& offer = session.settings().offers[side];
    return offer.enabled && offer.emulate;
}

}  // namespace

void log_profiles_chosen(const Session& session, const Catalog& catalog) {
    std::string names;
    for (const auto& [path, suggestion] : catalog.suggestions()) {
        names += fmt::format("{}{}{}", names.empty() ? "" : " ", session.runtime.text(path),
                             suggestion.profile == nullptr ? " (cannot be emulated)" : "");
    }
    log_info(fmt::format("{}{}", platform::phrase::kSuggested, names.empty() ? "nothing" : names));

    PerHand<const Profile*> chosen{};
    for (const Side side : kSides) {
        if (emulates(session, side)) {
            chosen[side] = session.actions->choose_profile(side, session.settings().offers[side].profiles);
        }
    }
    log_pair(platform::phrase::kChosen, chosen,
             emulates(session, kLeft) || emulates(session, kRight) ? platform::phrase::kNoneChosen
                                                                   : platform::phrase::kNotEmulating);
}

void log_profiles_presented(const Session& session) {
    if (session.actions) {
        log_pair(platform::phrase::kPresented, session.actions->last_emulated_profiles(),
                 platform::phrase::kNonePresented);
    }
}

}  // namespace barehand::layer
