#pragma once

#include <chrono>
#include <optional>
#include <set>
#include <string>

#include "link/app_list.h"
#include "tools/cli/common/app_identity.h"

namespace barehand::cli {

/// The value of --app: a name as `enable` takes it, or a channel's id.
struct AppName {
    std::string typed;
    std::string without_folder;  // if it was the path of an executable
};

/// Which running apps a command may talk to. Without a name or a launch id, any.
struct AppFilter {
    std::optional<AppName> name;
    std::string launch_id;  // only what the command itself has started
    bool needs_free_recorder = false;

    /// Goes by the name and the launch id alone.
    [[nodiscard]] bool matches(const link::ListedApp& app) const;
    /// "no app", or "no app with the name or id NAME".
    [[nodiscard]] std::string no_such_app() const;
};

/// The help for --app.
inline constexpr const char* kAppOptionHelp = "Which running app: its OpenXR name, its executable, or its id";

/// Finds the one running app that a command is meant for, and stays with it. When that app makes a new OpenXR
/// instance or is restarted, the follower goes on to the new channel. When it has ended, the follower takes
/// any other app that the filter allows.
class AppFollower {
public:
    explicit AppFollower(AppFilter filter) : filter_(std::move(filter)) {}

    /// Null while there is no such app. It is cheap to call often. Throws Failure if there are several to
    /// choose from, or if the app's layer is of another version.
    const link::ListedApp* poll();
    /// From now on, never goes on to another app.
    void keep_to_this_app() { keeps_to_app_ = true; }

private:
    [[nodiscard]] bool continues_last_app(const link::ListedApp& app) const;
    [[nodiscard]] std::optional<link::ListedApp> choose_from(std::vector<link::ListedApp> running) const;

    AppFilter filter_;
    bool keeps_to_app_ = false;
    std::optional<link::ListedApp> app_;
    std::optional<link::Identity> last_app_;
    std::set<std::string> other_processes_;  // that ran beside the last app, and so are not its restart
    std::optional<std::chrono::steady_clock::time_point> listed_at_;
};

}  // namespace barehand::cli
