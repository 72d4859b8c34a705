#pragma once

#include <deque>

#include "ui/font.h"
#include "ui/step.h"
#include "ui/widget_page.h"

namespace barehand::ui {

/// The text without the path of the user's settings folder, which would take a whole line.
std::string without_settings_folder(std::string text);

/// Decides what is worth saying, and shows one thing at a time.
class Notices {
public:
    /// A newer notice replaces an older one on its topic.
    enum class Topic { kPause, kPreset, kSettings, kTracking, kSwitch };

    struct Notice {
        Topic topic = Topic::kPause;
        std::string title;
        std::string detail;
        bool is_warning = false;
    };

    /// `from_files` has the faults of the files as they are now, whichever preset has been cycled to.
    void step(const Step& step, const settings::Settings& from_files, bool is_menu_open, Seconds elapsed);
    void clear() { queue_.clear(); }

    /// Null while there is nothing to say.
    [[nodiscard]] const Notice* current() const { return queue_.empty() ? nullptr : &queue_.front(); }
    [[nodiscard]] float opacity() const;
    /// Lays out the current notice, in the middle of its panel.
    [[nodiscard]] std::vector<Widget> widgets(Font& font) const;

private:
    void post(Notice notice);
    void watch_pause(const Step& step, bool is_menu_open);
    void watch_settings(const Step& step, bool is_menu_open);
    void watch_files(const settings::Settings& from_files, bool is_menu_open);
    void watch_tracking(const Step& step, Seconds elapsed);
    [[nodiscard]] Seconds time_left() const;

    std::deque<Notice> queue_;
    Seconds shown_for_{0};

    // As of the previous step.
    Cues before_;
    bool was_menu_open_ = false;
    std::optional<std::vector<std::string>> presets_;
    std::vector<std::string> errors_;
    std::optional<std::vector<std::string>> warnings_;

    std::string paused_by_;  // how the pause gesture was made then
    Time pause_noticed_at_ = kLongAgo;
    Time tracking_noticed_at_ = kLongAgo;
    bool expects_hands_ = true;
    Seconds untracked_for_{0};
};

}  // namespace barehand::ui
