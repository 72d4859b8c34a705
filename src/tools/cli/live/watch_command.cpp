#include <algorithm>
#include <iostream>
#include <memory>
#include <utility>

#include "platform/log.h"
#include "tools/cli/common/colour.h"
#include "tools/cli/common/commands.h"
#include "tools/cli/common/failure.h"
#include "tools/cli/live/command_sounds.h"
#include "tools/cli/live/dashboard.h"
#include "tools/cli/live/listener.h"
#include "tools/cli/setup/app_switch.h"
#include "tools/cli/setup/doctor.h"

namespace barehand::cli {
namespace {

struct WatchOptions {
    std::optional<std::string> app;
    bool all = false;
    bool json = false;
    bool once = false;
    bool sound = false;
};

AppFilter filter_for(const WatchOptions& options) {
    return {options.app ? std::optional(AppName{*options.app, app_name_in(*options.app)}) : std::nullopt};
}

std::string no_report_text(const AppFilter& filter) {
    return filter.no_such_app() + " with the layer on is in focus; barehand doctor may say why";
}

/// The errors in the files of the last app that the filter allows, as they are now.
std::vector<std::string> settings_errors_for(const AppFilter& filter) {
    std::vector<link::ListedApp> apps = link::list_apps();
    std::erase_if(apps, [&](const link::ListedApp& app) {
        return !filter.matches(app) || app.status.opt_in == link::OptIn::kNotEnabled;
    });
    return last_apps_config_errors(apps);
}

/// Takes over the terminal, and gives it back as it was.
class Screen {
public:
    // Switches to the alternate screen buffer, without cursor or line wrapping.
    Screen() { std::cout << "\x1b[?1049h\x1b[?25l\x1b[?7l"; }
    ~Screen() { std::cout << "\x1b[?7h\x1b[?25h\x1b[?1049l" << std::flush; }
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;

    /// Digits that change faster than this cannot be read.
    [[nodiscard]] bool is_due() const {
        return std::chrono::steady_clock::now() - drawn_at_ > std::chrono::milliseconds(60);
    }

    void draw(std::string_view text) {
        // Moving the cursor down, unlike a new line, cannot scroll the top away in a low terminal.
        std::string page = "\x1b[H";
        for (const char letter : text.substr(0, text.find_last_not_of('\n') + 1)) {
            page += letter == '\n' ? std::string("\x1b[K\r\x1b[B") : std::string(1, letter);
        }
        std::cout << page << "\x1b[J" << std::flush;
        drawn_at_ = std::chrono::steady_clock::now();
    }

private:
    std::chrono::steady_clock::time_point drawn_at_;
};

/// An error in the settings may be why no app reports, so the files are read here until one does.
class SettingsErrors {
public:
    explicit SettingsErrors(AppFilter filter) : filter_(std::move(filter)) {}

    const std::vector<std::string>& current(const std::optional<link::Report>& report, bool is_silent) {
        const auto now = std::chrono::steady_clock::now();
        if (report) {
            errors_ = report->settings_errors;
        } else if (is_silent && now - read_at_ > std::chrono::seconds(1)) {
            errors_ = settings_errors_for(filter_);
            read_at_ = now;
        }
        return errors_;
    }

private:
    AppFilter filter_;
    std::vector<std::string> errors_;
    std::chrono::steady_clock::time_point read_at_;
};

void complain_of_new(const std::vector<std::string>& errors, const std::vector<std::string>& known) {
    for (const std::string& error : errors) {
        if (std::ranges::count(known, error) == 0) {
            print_diagnostic("error", error);
        }
    }
}

DashboardStyle style_for(const WatchOptions& options) { return {options.all, wants_colour(stdout)}; }

void watch_once(const WatchOptions& options) {
    const AppFilter filter = filter_for(options);
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(3);
    for (Listener listener(filter); std::chrono::steady_clock::now() < deadline;) {
        if (const auto report = listener.poll()) {
            std::cout << (options.json ? json_of(*report) + '\n' : dashboard_of(*report, style_for(options)));
            return;
        }
    }
    complain_of_new(settings_errors_for(filter), {});
    throw Failure(kCannotWork, no_report_text(filter));
}

void print_if_changed(const WatchOptions& options, const link::Report& report, std::string& last_line) {
    if (std::string line = options.json ? json_of(report) : headline_of(report); line != last_line) {
        last_line = std::move(line);
        std::cout << last_line << std::endl;
    }
}

void watch_until_interrupted(const WatchOptions& options) {
    const AppFilter filter = filter_for(options);
    Listener listener(filter);
    platform::catch_interrupts();
    const auto sounds = options.sound ? std::make_unique<CommandSounds>() : nullptr;
    const auto screen = platform::is_terminal(stdout) && !options.json ? std::make_unique<Screen>() : nullptr;
    std::string last_line;
    SettingsErrors settings_errors(filter);
    std::vector<std::string> printed_errors;
    while (!platform::was_interrupted() && std::cout) {
        const std::optional<link::Report> report = listener.poll();
        const std::vector<std::string>& errors = settings_errors.current(report, listener.is_silent());
        if (report && sounds) {
            sounds->update(*report);
        }
        if (!screen) {
            complain_of_new(errors, std::exchange(printed_errors, errors));
            if (report) {
                print_if_changed(options, *report, last_line);
            }
        } else if (screen->is_due() && (report || listener.is_silent())) {
            screen->draw(report ? dashboard_of(*report, style_for(options))
                                : "Waiting: " + platform::printable(no_report_text(filter)) + '\n' +
                                      error_lines(errors, style_for(options)));
        }
    }
}

}  // namespace

void add_watch_command(CLI::App& program) {
    const auto options = std::make_shared<WatchOptions>();
    CLI::App& command =
        *program.add_subcommand("watch", "Show what the layer makes of your hands in a running app");
    command.add_option("--app", options->app, kAppOptionHelp)->type_name("NAME");
    command.add_flag("--all", options->all, "Also show gestures that only serve touches or other gestures");
    command.add_flag("--json", options->json, "Print each report as a line of JSON");
    CLI::Option* once = command.add_flag("--once", options->once, "Print one report, and exit");
    command.add_flag("--sound", options->sound, "Tick at a grab, drop, pause, sleep or haptic pulse")
        ->excludes(once);
    command.footer(R"(Examples:
  barehand watch                  until Ctrl-C
  barehand watch --sound
  barehand watch --app DCS.exe    one of several that are running
  barehand watch --once --json)");
    command.callback([options] { options->once ? watch_once(*options) : watch_until_interrupted(*options); });
}

}  // namespace barehand::cli
