#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "core/hand/side.h"
#include "settings/document.h"
#include "settings/watcher.h"

namespace barehand::settings {

/// Reads the settings for the menu in the headset, and applies and saves what the player changes there. It
/// writes only files of its own. One thread uses it, and never an app's, since it reads and writes files.
class MenuStore {
public:
    explicit MenuStore(Watcher& watcher) : watcher_(watcher) {}

    /// The dominant hand's value for a full key, or null if no file or preset states one.
    Json value(std::string_view key) { return value(key, is_left_handed() ? kLeft : kRight); }
    Json value(std::string_view key, Side side);
    bool is_left_handed();
    /// Whether there is anything for reset() to drop, and whether it is this app's alone.
    struct Choices {
        bool for_this_app = false;
        bool for_all_apps = false;
    };
    Choices choices();

    // Each change is in effect on return. The result is empty, or tells the player what went wrong.

    /// Saves values for this app, by their full keys. If they cannot be saved, they last until the app ends.
    std::string set(const std::vector<std::pair<std::string, Json>>& values);
    std::string set_presets(const std::vector<std::string>& presets);
    /// Moves this app's choices to the file that every app reads.
    std::string use_in_all_apps();
    /// Drops this app's choices or, if it has none, those for all apps.
    std::string reset();
    /// Changes the calibration as `barehand calibrate` does, so that its --undo works. It then drops the
    /// choices under `keys`, for this app and for all, since they would hide the new thresholds.
    std::string save_calibration(const std::function<void(Json&)>& change,
                                 const std::vector<std::string>& keys);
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
    void refresh();
    void reload();
    /// Changes one of the menu's files, without reloading.
    static std::string save(const std::filesystem::path& file, const Change& change);

    Watcher& watcher_;
    Json unsaved_ = Json::object();
    Json trial_;

    // As of one load of the settings.
    std::shared_ptr<const Chain> documents_;
    PerHand<Json> merged_;
};

}  // namespace barehand::settings
