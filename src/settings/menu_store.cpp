#include "settings/menu_store.h"

#include <fmt/format.h>

#include <algorithm>

#include "platform/system.h"
#include "settings/managed_file.h"
#include "settings/mirror.h"
#include "settings/stack.h"

namespace barehand::settings {
namespace {

constexpr const char* kUnsavedName = "the menu";
constexpr const char* kNoFolder = "this app does not read your settings folder";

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

bool holds_choices(const Json& file) { return file.size() > file.count("version"); }

void erase_choices(Json& file) { file = {{"version", 1}}; }

PerHand<Json> merged_from(const Chain& documents) {
    Stack stack;
    stack.merge(documents);
    return stack.merged();
}

}  // namespace

std::filesystem::path MenuStore::own_file() const {
    const auto own = std::ranges::find_if(watcher_.origins(), [](const Origin& origin) {
        return origin.is_from_menu && !origin.app_names.empty();
    });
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
    refresh();
    Choices choices{.for_this_app = !unsaved_.empty()};
    for (const Document& document : *documents_) {
        const std::filesystem::path file(document.name);
        if (document.kind == Document::Kind::kFile && holds_choices(document.json)) {
            choices.for_all_apps = choices.for_all_apps || file == menu_file();
            choices.for_this_app = choices.for_this_app || file.parent_path() == menu_dir();
        }
    }
    return choices;
}

void MenuStore::reload() {
    Json on_top = unsaved_;
    if (!trial_.is_null()) {
        on_top.update(trial_, true);
    }
    watcher_.reload_with(on_top.empty() ? nullptr
                                        : std::make_shared<const Document>(Document{kUnsavedName, on_top}));
}

std::string MenuStore::save(const std::filesystem::path& file, const Change& change) {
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

std::string MenuStore::set(const std::vector<std::pair<std::string, Json>>& values) {
    Json changed = unsaved_;
    for (const auto& [key, value] : values) {
        changed[pointer_to(key)] = value;
    }
    // A choice that conflicts with the user's files is refused, rather than saved as a faulty file.
    const Document candidate{kUnsavedName, changed};
    const std::vector<std::string> earlier = load_as_at_start(watcher_.origins()).findings.errors;
    for (const std::string& error : load_as_at_start(watcher_.origins(), &candidate).findings.errors) {
        if (std::ranges::count(earlier, error) == 0) {
            return "Not changed: " + error;
        }
    }
    const std::filesystem::path file = own_file();
    const std::string failure =
        file.empty() ? kNoFolder : save(file, [&](Json& json) { json.update(changed, true); });
    unsaved_ = failure.empty() ? Json::object() : changed;
    reload();
    return failure.empty() ? "" : "Changed, but only until the app ends: " + failure;
}

std::string MenuStore::set_presets(const std::vector<std::string>& presets) {
    return set({{"extends", presets}, {"replace_presets", true}});
}

std::string MenuStore::use_in_all_apps() {
    const std::filesystem::path file = own_file();
    if (file.empty()) {
        return fmt::format("Not saved: {}", kNoFolder);
    }
    refresh();
    const auto own = std::ranges::find(*documents_, file.string(), &Document::name);
    Json chosen = own != documents_->end() ? own->json : Json::object();
    chosen.update(unsaved_, true);
    if (const std::string failure = save(menu_file(), [&](Json& json) { json.update(chosen, true); });
        !failure.empty()) {
        return "Not saved: " + failure;
    }
    // The app keeps a copy of its own only if one of its other files would override the shared one.
    std::vector<Origin> others = watcher_.origins();
    std::erase_if(others,
                  [](const Origin& origin) { return origin.is_from_menu && !origin.app_names.empty(); });
    const Document on_top{kUnsavedName, chosen};
    std::string failure;
    if (merged_from(*load_as_at_start(others).documents) ==
        merged_from(*load_as_at_start(others, &on_top).documents)) {
        unsaved_ = Json::object();
        failure = save(file, erase_choices);
    }
    reload();
    return failure;
}

std::string MenuStore::reset() {
    const bool is_own = choices().for_this_app;
    unsaved_ = Json::object();
    const std::filesystem::path file = own_file();
    const std::string failure = file.empty() ? "" : save(is_own ? file : menu_file(), erase_choices);
    reload();
    return failure.empty() ? "" : "Not reset: " + failure;
}

std::string MenuStore::save_calibration(const Change& change, const std::vector<std::string>& keys) {
    const std::filesystem::path file = own_file();
    if (file.empty()) {
        return fmt::format("Not saved: {}", kNoFolder);
    }
    try {
        ManagedFile(calibration_file(), kCalibrationWriter).update_keeping_previous(change);
    } catch (const std::runtime_error& failure) {
        return fmt::format("Not saved: {}", failure.what());
    }
    const auto erase_keys = [&](Json& json) {
        for (const std::string& key : keys) {
            erase_at(json, pointer_to(key));
        }
    };
    erase_keys(unsaved_);
    // A menu file that cannot be changed still wins, which the caller sees in the values that result.
    save(file, erase_keys);
    save(menu_file(), erase_keys);
    trial_ = nullptr;
    reload();
    return "";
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
