#include "cli/user_home.h"

#include "platform/system.h"
#include "tools/cli/app/presses.h"
#include "tools/cli/app/touch_observer.h"

namespace barehand::test {

UserHome::UserHome() {
    for (const char* name :
         {"BAREHAND_CONFIG_ONLY", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "NO_COLOR"}) {
        platform::unset_variable(name);
    }
    platform::set_variable("HOME", path("").string());
    platform::set_variable("XDG_CONFIG_DIRS", path("etc").string());
    platform::set_variable("XDG_DATA_DIRS", path("usr/share").string());
}

UserHome::Presses UserHome::play(const std::string& app_name, const std::vector<trace::Frame>& frames) {
    app::App game(app_name, XR_API_VERSION_1_0, {});
    game.start_session();
    app::TouchObserver observer(game);
    app::PressFinder finder;
    Presses presses;
    const auto add = [&](const std::vector<app::Press>& more) {
        for (const app::Press& press : more) {
            presses.push_back(std::string(name_of(press.side)) + " " + press.input);
        }
    };
    for (const trace::Frame& frame : frames) {
        add(finder.add(observer.observe(frame)));
    }
    add(finder.held());
    game.destroy_session();
    return presses;
}

UserHome::Presses UserHome::play_opted_in(const std::vector<trace::Frame>& frames,
                                          const std::string& app_name) {
    const std::string data_dirs = platform::variable("XDG_DATA_DIRS").value_or("");
    platform::set_variable("XDG_DATA_DIRS", build_tree().layer_data_dir().string());
    platform::set_variable("BAREHAND_ENABLE", "1");
    Presses presses = play(app_name, frames);
    platform::unset_variable("BAREHAND_ENABLE");
    platform::set_variable("XDG_DATA_DIRS", data_dirs);
    return presses;
}

void UserHome::unpack(const std::string& folder) {
    platform::set_variable("FOLDER", folder);
    ASSERT_EQ(shell(R"(mkdir -p "$FOLDER" && cp -R "$BUILD/bin" "$BUILD/lib" "$BUILD/share" "$FOLDER")").code,
              0);
}

}  // namespace barehand::test
