#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "core/hand/side.h"
#include "settings/document.h"
#include "settings/presets.h"
#include "settings/watcher.h"

namespace barehand::settings {

/// MenuStore::save_calibration() may have copied thresholds to the menu's files. When the calibration changes
/// from `before` to `after`, this drops the copies that would hide the change.
void drop_outdated_thresholds(const Json& before, const Json& after);

/// Reads the settings for the menu in the headset, and applies and saves what the player changes there. It
/// writes only files of its own. One thread uses it, and never an app's, since it reads and writes files.
class MenuStore {
public:
    /// By their full keys, which may start with "left." or "right.".
    using Values = std::vector<std::pair<std::string, Json>>;

    explicit MenuStore(Watcher& watcher) : watcher_(watcher) {}

    /// The dominant hand's value for a full key, or null if no file or preset states one.
    Json value(std::string_view key) { return value(key, is_left_handed() ? kLeft : kRight); }
    Json value(std::string_view key, Side side);
    bool is_left_handed();
    struct Choices {
        bool can_share = false;
        bool can_reset_this_app = false;
        bool can_reset_all_apps = false;
    };
    Choices choices();

    // Each change is in effect on return. The result is empty, or tells the player what went wrong.

    /// Saves values for this app. If they cannot be saved, they last until the app ends.
    std::string set(const Values& values);
    /// Without "one-handed" it takes two hands to open the menu. So switching that off is only tried, until
    /// settle_pause_gesture().
    std::string choose_preset(const Preset& preset, bool is_on);
    /// `was_made` is whether the player has just made the pause gesture that is now in effect.
    void settle_pause_gesture(bool was_made);
    /// Moves this app's choices, but for the game's preset, to the file that every app reads.
    std::string use_in_all_apps();
    /// Drops this app's choices or, if it has none, those for all apps. "one-handed" stays.
    std::string reset();
    /// Changes the calibration as `barehand calibrate` does, so that its --undo works. `thresholds`
    /// are what it sets, for one hand each. They replace every app's choices for those keys.
    std::string save_calibration(const std::function<void(Json&)>& change, const Values& thresholds);
    /// Lays a configuration over everything else without saving it. Null takes it away again.
    void try_out(Json configuration);

    /// Whether the card of gestures has been shown in this app, in any run.
    [[nodiscard]] bool has_seen_card() const;
    void mark_card_seen() const;

private:
    using Change = std::function<void(Json&)>;

    /// Empty where the user's files are not read.
    [[nodiscard]] std::filesystem::path own_file() const;
    [[nodiscard]] std::filesystem::path card_marker() const;
    /// What this app's file holds, with whatever could not be saved there.
    Json own_choices();
    std::string save_preset(const Preset& preset, bool is_on);
    void refresh();
    void reload();

    Watcher& watcher_;
    Json unsaved_ = Json::object();
    Json trial_;
    bool tries_two_hands_ = false;

    // As of one load of the settings.
    std::shared_ptr<const Chain> documents_;
    PerHand<Json> merged_;
};

}  // namespace barehand::settings
