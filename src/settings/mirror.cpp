#include "settings/mirror.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "settings/intent_gestures.h"
#include "settings/read.h"

namespace barehand::settings {
namespace {

/// Swaps one member between two objects, either of which may lack it.
void swap_members(Json& first, Json& second, std::string_view key) {
    Json::object_t& one = first.get_ref<Json::object_t&>();
    Json::object_t& another = second.get_ref<Json::object_t&>();
    auto from_one = one.extract(std::string(key));
    one.insert(another.extract(std::string(key)));
    another.insert(std::move(from_one));
}

/// Swaps the values at a path of keys between two objects, creating intermediate objects as needed.
void swap_at(Json& first, Json& second, Names path) {
    const std::string_view key = path.front();
    if (path.size() == 1) {
        swap_members(first, second, key);
        return;
    }
    const auto allows = [&](const Json& hand) { return !hand.contains(key) || hand[key].is_object(); };
    if (!allows(first) || !allows(second)) {
        return;
    }
    swap_at(*first.emplace(key, Json::object()).first, *second.emplace(key, Json::object()).first,
            path.subspan(1));
    for (Json* hand : {&first, &second}) {
        if ((*hand)[key].empty()) {
            hand->erase(key);
        }
    }
}

bool is_one_sided(const std::string& target) {
    const std::optional<ChannelId> channel = channel_of_target(target);
    return channel && std::ranges::any_of(known_profiles(), [&](const Profile& profile) {
               return profile.has(*channel, kLeft) != profile.has(*channel, kRight);
           });
}

void flip_hand(Json& binding) {
    if (binding.is_array()) {
        std::for_each(binding.begin(), binding.end(), flip_hand);
        return;
    }
    binding = binding.is_object() ? binding : Json{{"gesture", binding}};
    binding["hand"] = binding["hand"] == "other" ? "same" : "other";
    // In the unmirrored map this binding did not keep the controller connected without its hand, so it must
    // not now.
    binding["keep_connected"] = false;
}

void mirror_sections(Json& file) {
    for (const Side side : kSides) {
        if (!file[name_of(side)].is_object()) {
            file[name_of(side)] = Json::object();
        }
    }
    Json& left = file["left"];
    Json& right = file["right"];
    std::swap(left, right);
    for (const std::string_view key : {"filter", "source", "real_controller"}) {
        swap_members(left, right, key);
    }
    // Calibration fits these thresholds to one physical hand, so they stay with that hand.
    for (const std::string_view gesture : kIntentGestures) {
        for (const std::string_view measure : {"distance", "curl"}) {
            swap_at(left, right, std::array<std::string_view, 3>{"gestures", gesture, measure});
        }
    }
}

}  // namespace

bool is_left_handed(const Chain& documents) {
    const auto last = std::find_if(documents.rbegin(), documents.rend(), [](const Document& document) {
        return document.json.contains("dominant_hand");
    });
    return last != documents.rend() && last->json["dominant_hand"] == "left";
}

Chain mirror_if_left_handed(Chain documents) {
    if (is_left_handed(documents)) {
        for (Document& document : documents) {
            mirror_sections(document.json);
        }
    }
    return documents;
}

void return_one_sided_bindings(PerHand<Json>& merged) {
    PerHand<Json> returned{Json::object(), Json::object()};
    for (const Side side : kSides) {
        const Json bindings = merged[side].value("bindings", Json::object());
        for (const auto& [target, binding] : bindings.items()) {
            if (is_one_sided(target)) {
                flip_hand(returned[other(side)][target] = binding);
                merged[side]["bindings"].erase(target);
            }
        }
    }
    for (const Side side : kSides) {
        merged[side]["bindings"].update(returned[side]);
    }
}

}  // namespace barehand::settings
