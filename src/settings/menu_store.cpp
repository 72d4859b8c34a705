#include "settings/menu_store.h"

#include <fmt/format.h>

#include <algorithm>

#include "platform/system.h"
#include "settings/managed_file.h"
#include "settings/mirror.h"
#include "settings/preset_choices.h"
#include "settings/stack.h"

namespace barehand::settings {
namespace {

constexpr const char* kUnsavedName = "the menu";
constexpr const char* kNoFolder = "this app does not read your settings folder";

const Preset& one_handed() { return *find_preset("one-handed"); }

bool is_menu_of_one_app(const Origin& origin) { return origin.is_from_menu && !origin.app_names.empty(); }

Json::json_pointer pointer_to(std::string_view key) {
    std::string pointer = "/" + std::string(key);
    std::ranges::replace(pointer, '.', '/');
    return Json::json_pointer(pointer);
}

/// Erases a value, and each object that this leaves empty.
void erase_at(Json& json, Json::json_pointer pointer) {
    if (!json.contains(pointer)) {
        return;
    }
    do {
        const std::string key = pointer.back();
        pointer.pop_back();
        json[pointer].erase(key);
    } while (!pointer.empty() && json[pointer].empty());
}

/// What a reset leaves of a file.
Json after_reset(const Json& file) {
    const bool keeps_preset = is_listed(file, "extends", one_handed().name);
    return keeps_preset ? Json{{"extends", Json::array({one_handed().name})}} : Json::object();
}

bool can_be_reset(Json file) {
    file.erase("version");
    if (file.value("without", Json()).empty()) {
        file.erase("without");
    }
    return file != after_reset(file);
}

void replace_choices(Json& file, const Json& choices) {
    file = choices;
    file["version"] = 1;
}

PerHand<Json> merged_from(const Chain& documents) {
    Stack stack;
    stack.merge(documents);
    return stack.merged();
}

/// Changes one of the menu's files, without reloading. The result is empty, or says what went wrong.
std::string save(const std::filesystem::path& file, const ManagedFile::Change& change) {
    try {
        ManagedFile managed(file, "menu");
        Json changed = managed.json;
        change(changed);
        if (changed != managed.json) {
            managed.update(change);
        }
        return "";
    } catch (const std::runtime_error& failure) {
        return failure.what();
    }
}

void save_in_every_file(const ManagedFile::Change& change) {
    save(menu_file(), change);
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(menu_dir(), absent)) {
        if (entry.path().extension() == ".json") {
            save(entry.path(), change);
        }
    }
}

}  // namespace

void drop_outdated_thresholds(const Json& before, const Json& after) {
    const Json values = before.flatten();
    save_in_every_file([&](Json& choices) {
        for (const auto& each : values.items()) {
            const Json::json_pointer pointer(each.key());
            if (after.value(pointer, Json()) != each.value() &&
                choices.value(pointer, Json()) == each.value()) {
                erase_at(choices, pointer);
            }
        }
    });
}

std::filesystem::path MenuStore::own_file() const {
    const auto own = std::ranges::find_if(watcher_.origins(), is_menu_of_one_app);
    return own == watcher_.origins().end() ? "" : locate(*own);
}

void MenuStore::refresh() {
    if (std::shared_ptr<const Chain> documents = watcher_.documents(); documents != documents_) {
        documents_ = std::move(documents);
        merged_ = merged_from(*documents_);
    }
}

Json MenuStore::value(std::string_view key, Side side) {
    refresh();
    const Json::json_pointer pointer = pointer_to(key);
    return merged_[side].contains(pointer) ? merged_[side][pointer] : Json();
}

bool MenuStore::is_left_handed() {
    refresh();
    return settings::is_left_handed(*documents_);
}

MenuStore::Choices MenuStore::choices() {
    const Json own = own_choices();
    const auto shared = std::ranges::find(*documents_, menu_file().string(), &Document::name);
    return {!own.empty(), can_be_reset(own), shared != documents_->end() && can_be_reset(shared->json)};
}

void MenuStore::reload() {
    Json on_top = unsaved_;
    if (!trial_.is_null()) {
        on_top.update(trial_, true);
    }
    if (tries_two_hands_) {
        state_preset(on_top, one_handed(), false);
    }
    watcher_.reload_with(on_top.empty() ? nullptr
                                        : std::make_shared<const Document>(Document{kUnsavedName, on_top}));
}

std::string MenuStore::set(const Values& values) {
    Json changed = unsaved_;
    for (const auto& [key, value] : values) {
        changed[pointer_to(key)] = value;
    }
    // A choice that conflicts with the user's files is refused, rather than saved as a faulty file.
    const Document candidate{kUnsavedName, changed};
    if (const auto errors = load_as_at_start(watcher_.origins(), &candidate).findings.errors;
        !errors.empty()) {
        const std::vector<std::string> earlier = load_as_at_start(watcher_.origins()).findings.errors;
        if (const std::string* error = first_new(errors, earlier)) {
            return "Not changed: " + *error;
        }
    }
    const std::filesystem::path file = own_file();
    const std::string failure =
        file.empty() ? kNoFolder : save(file, [&](Json& json) { json.update(changed, true); });
    unsaved_ = failure.empty() ? Json::object() : changed;
    reload();
    return failure.empty() ? "" : "Changed, but only until the app ends: " + failure;
}

Json MenuStore::own_choices() {
    refresh();
    const auto own = std::ranges::find_if(*documents_, [folder = menu_dir()](const Document& document) {
        return std::filesystem::path(document.name).parent_path() == folder;
    });
    Json chosen = own != documents_->end() ? own->json : Json::object();
    chosen.erase("version");
    chosen.update(unsaved_, true);
    return chosen;
}

std::string MenuStore::save_preset(const Preset& preset, bool is_on) {
    Json chosen = own_choices();
    state_preset(chosen, preset, is_on);
    return set({{"extends", chosen["extends"]}, {"without", chosen["without"]}});
}

std::string MenuStore::choose_preset(const Preset& preset, bool is_on) {
    if (&preset != &one_handed() || (is_on && !tries_two_hands_)) {
        return save_preset(preset, is_on);
    }
    tries_two_hands_ = !is_on;
    reload();
    return is_on ? "" : "To keep this, resume with the two-handed gesture. Otherwise one-handed comes back.";
}

void MenuStore::settle_pause_gesture(bool was_made) {
    if (std::exchange(tries_two_hands_, false)) {
        if (was_made) {
            save_preset(one_handed(), false);
        }
        reload();
    }
}

std::string MenuStore::use_in_all_apps() {
    const std::filesystem::path file = own_file();
    if (file.empty()) {
        return fmt::format("Not saved: {}", kNoFolder);
    }
    const Document chosen{kUnsavedName, own_choices()};
    Document rest = chosen;
    const auto share = [&](Json& shared) {
        rest = chosen;
        move_to_shared(rest.json, shared);
    };
    if (const std::string failure = save(menu_file(), share); !failure.empty()) {
        return "Not saved: " + failure;
    }
    // The app keeps a copy of its own only if one of its other files would override the shared one.
    std::vector<Origin> others = watcher_.origins();
    std::erase_if(others, is_menu_of_one_app);
    std::string failure;
    if (merged_from(*load_as_at_start(others, &rest).documents) ==
        merged_from(*load_as_at_start(others, &chosen).documents)) {
        unsaved_ = Json::object();
        failure = save(file, [&](Json& json) { replace_choices(json, rest.json); });
    }
    reload();
    return failure;
}

std::string MenuStore::reset() {
    const bool is_own = choices().can_reset_this_app;
    unsaved_ = after_reset(unsaved_);
    const std::filesystem::path file = own_file();
    const auto erase_choices = [](Json& json) { replace_choices(json, after_reset(json)); };
    const std::string failure = file.empty() ? "" : save(is_own ? file : menu_file(), erase_choices);
    reload();
    return failure.empty() ? "" : "Not reset: " + failure;
}

std::string MenuStore::save_calibration(const Change& change, const Values& thresholds) {
    if (own_file().empty()) {
        return fmt::format("Not saved: {}", kNoFolder);
    }
    try {
        ManagedFile(calibration_file(), kCalibrationWriter).update_keeping_previous(change);
    } catch (const std::runtime_error& failure) {
        return fmt::format("Not saved: {}", failure.what());
    }
    const auto erase_keys = [&](Json& json) {
        for (const auto& [key, threshold] : thresholds) {
            erase_at(json, pointer_to(key));
        }
    };
    erase_keys(unsaved_);
    save_in_every_file(erase_keys);
    trial_ = nullptr;

    // A threshold that the player typed lies over any calibration. What they have just tried must hold all
    // the same, so it becomes a choice of the menu's: for all apps, and then for this one if need be.
    const auto hidden_in = [&](const std::vector<Origin>& origins) {
        const PerHand<Json> merged = merged_from(*load_as_at_start(origins).documents);
        Values hidden = thresholds;
        std::erase_if(hidden, [&](const auto& each) {
            const auto& [key, threshold] = each;
            return merged[key.starts_with("left.") ? kLeft : kRight].value(
                       pointer_to(key.substr(key.find('.') + 1)), Json()) == threshold;
        });
        return hidden;
    };
    save(menu_file(), [hidden = hidden_in(shared_origins())](Json& json) {
        for (const auto& [key, threshold] : hidden) {
            json[pointer_to(key)] = threshold;
        }
    });
    reload();
    const Values hidden = hidden_in(watcher_.origins());
    return hidden.empty() ? "" : set(hidden);
}

void MenuStore::try_out(Json configuration) {
    if (configuration != trial_) {
        trial_ = std::move(configuration);
        reload();
    }
}

std::filesystem::path MenuStore::card_marker() const {
    const std::filesystem::path file = own_file();
    const std::filesystem::path state = platform::user_state_dir();
    return file.empty() || state.empty() ? "" : state / "card-seen" / file.stem();
}

bool MenuStore::has_seen_card() const {
    std::error_code absent;
    return std::filesystem::exists(card_marker(), absent);
}

void MenuStore::mark_card_seen() const {
    // If this fails, the card is only shown again in the next run.
    if (const std::filesystem::path marker = card_marker();
        !marker.empty() && !platform::create_folders(marker.parent_path())) {
        platform::create_new_file(marker);
    }
}

}  // namespace barehand::settings
