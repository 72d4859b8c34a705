#include "tools/cli/live/app_follower.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

#include "settings/spelling.h"
#include "tools/cli/common/failure.h"

namespace barehand::cli {
namespace {

/// Engines make short-lived instances to probe the runtime. Those never track hands, so they do not count.
bool has_hands_to_show(const link::Status& status) {
    const bool is_unknown = status.identity.link_version != link::kLinkVersion;
    return is_unknown || (status.has_tracked_hands() && status.internal_failure.empty());
}

std::string list_of(const std::vector<link::ListedApp>& apps) {
    std::vector<std::string> entries;
    entries.reserve(apps.size());
    for (const link::ListedApp& app : apps) {
        entries.push_back(fmt::format("{} is {}", app.channel.id(), describe(app.status.identity)));
    }
    return fmt::format("{}", fmt::join(entries, "; "));
}

/// An app without input focus, such as a paused game or a lobby, gets no hands. So the user must choose only
/// if that does not single one out.
link::ListedApp choose_among_several(const std::vector<link::ListedApp>& apps) {
    const auto gets_hands = [](const link::ListedApp& app) {
        return app.status.has_focus && app.status.opt_in == link::OptIn::kEnabled;
    };
    if (std::ranges::count_if(apps, gets_hands) != 1) {
        throw Failure(kBadUsage, "several apps are running, so choose one with --app and its name or id: " +
                                     list_of(apps));
    }
    const link::ListedApp& chosen = *std::ranges::find_if(apps, gets_hands);
    print_diagnostic(
        "note",
        fmt::format(
            "several apps are running; using {}, the one that gets hands now; --app chooses another: {}",
            chosen.channel.id(), list_of(apps)));
    return chosen;
}

}  // namespace

bool AppFilter::matches(const link::ListedApp& app) const {
    const link::Identity& identity = app.status.identity;
    const auto is_named = [&](const std::string& own_name) {
        const std::string own = settings::lower_case(own_name);
        return own == settings::lower_case(name->typed) || own == settings::lower_case(name->without_folder);
    };
    return (launch_id.empty() || launch_id == identity.launch_id) &&
           (!name || is_named(identity.app) || is_named(identity.program) || is_named(app.channel.id()));
}

std::string AppFilter::no_such_app() const {
    return name ? fmt::format("no app with the name or id \"{}\"", name->typed) : "no app";
}

const link::ListedApp* AppFollower::poll() {
    constexpr std::chrono::milliseconds kListInterval(100);
    if (const auto now = std::chrono::steady_clock::now(); !listed_at_ || now - *listed_at_ > kListInterval) {
        listed_at_ = now;
        // Listing comes first, so that if the app is still open afterwards, all of these ran beside it.
        std::vector<link::ListedApp> running = link::list_running_apps();
        if (!app_ || !app_->channel.is_open()) {
            app_ = choose_from(running);
        }
        if (app_) {
            last_app_ = app_->status.identity;
            for (const link::ListedApp& other : running) {
                other_processes_.insert(other.status.identity.process_key);
            }
        }
    }
    return app_ ? &*app_ : nullptr;
}

bool AppFollower::continues_last_app(const link::ListedApp& app) const {
    const link::Identity& next = app.status.identity;
    return last_app_ && next.app == last_app_->app && next.program == last_app_->program &&
           (filter_.launch_id.empty() || next.launch_id == filter_.launch_id) &&
           (next.process_key == last_app_->process_key || !other_processes_.contains(next.process_key));
}

std::optional<link::ListedApp> AppFollower::choose_from(std::vector<link::ListedApp> running) const {
    std::erase_if(running, [&](const link::ListedApp& app) {
        // The list was made a moment ago, and may still have the channel that has just closed.
        return !app.channel.is_open() || !has_hands_to_show(app.status) ||
               (filter_.needs_free_recorder && app.status.is_recorded_from_start);
    });
    const auto continues = [&](const link::ListedApp& app) { return continues_last_app(app); };
    if (keeps_to_app_ || std::ranges::any_of(running, continues)) {
        std::erase_if(running, std::not_fn(continues));
    } else {
        std::erase_if(running, [&](const link::ListedApp& app) { return !filter_.matches(app); });
        // Of the apps that the command started, such as a launcher and its game, it takes the newest.
        if (running.size() > 1 && filter_.launch_id.empty()) {
            running = {choose_among_several(running)};
        }
    }
    if (running.empty()) {
        return std::nullopt;
    }
    if (const auto mismatch = version_mismatch(running.back().status.identity)) {
        throw Failure(kCannotWork, *mismatch);
    }
    return running.back();
}

}  // namespace barehand::cli
