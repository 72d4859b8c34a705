#include "ui/gesture_map.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/pipeline/pipeline.h"
#include "ui/composition.h"

namespace barehand::ui {
namespace {

/// What a gesture can drive, in the order in which it is listed, with the word for a player.
constexpr std::array<std::pair<std::string_view, std::string_view>, 15> kEffects{{
    {"pause", "pause and settings"},
    {"awake", "wakes the hand"},
    {"trigger", "trigger"},
    {"squeeze", "grip"},
    {"stick", "stick (drag)"},
    {"stick_click", "stick click"},
    {"stick_y", "stick up or down"},
    {"stick_x", "stick sideways"},
    {"primary", "A or X"},
    {"secondary", "B or Y"},
    {"menu", "app's menu"},
    {"an input", "a button"},
    {"pose", "push or turn"},
    {"switch_controllers", "other controller"},
    {"toggle_throw_assist", "throw assist"},
}};

std::string spaced(std::string name) {
    std::ranges::replace(name, '_', ' ');
    return name;
}

std::string how_to_make(const Gesture& gesture) {
    constexpr Seconds kNoticeableHold = from_ms(500);
    const std::string how = gesture.label.empty() ? spaced(gesture.name) : gesture.label;
    return gesture.timing.hold >= kNoticeableHold
               ? fmt::format("{}, {:.2g} s", how, gesture.timing.hold.count())
               : how;
}

struct Effect {
    std::size_t rank = kEffects.size();
    std::vector<std::string> words;
};

/// Touches and held poses only shape the hand that the app draws, so they are left out.
Effect effect_of(std::string_view drives) {
    Effect effect;
    while (!drives.empty()) {
        const std::string_view target = drives.substr(0, drives.find(", "));
        drives.remove_prefix(std::min(drives.size(), target.size() + 2));
        const auto* known = std::ranges::find(kEffects, target, &decltype(kEffects)::value_type::first);
        const bool adds_nothing = target == "an input" && (!effect.words.empty() || !drives.empty());
        if (!target.ends_with("_touch") && target != "a held pose" && !adds_nothing) {
            effect.rank = std::min<std::size_t>(effect.rank, known - kEffects.begin());
            effect.words.push_back(known != kEffects.end() ? std::string(known->second)
                                                           : spaced(std::string(target)));
        }
    }
    return effect;
}

std::string words_for(const PerHand<Effect>& effects) {
    const auto joined = [&](Side side) { return fmt::format("{}", fmt::join(effects[side].words, ", ")); };
    if (effects[kLeft].words == effects[kRight].words) {
        return joined(kLeft);
    }
    std::vector<std::string> parts;
    for (const Side side : kSides) {
        if (!effects[side].words.empty()) {
            parts.push_back(fmt::format("{}: {}", name_of(side), joined(side)));
        }
    }
    return fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace

std::vector<GestureRow> gesture_rows(const PipelineParams& params) {
    const Legend legend = legend_of(params);
    std::vector<std::pair<std::size_t, GestureRow>> ranked;
    // Both hands have a place for every gesture, though it has a name only on a hand that defines it.
    for (GestureId id = 0; id < params[kLeft].gestures.gestures.size(); ++id) {
        GestureRow row;
        PerHand<Effect> effects;
        for (const Side side : kSides) {
            const Gesture& gesture = params[side].gestures.gestures[id];
            const std::vector<GestureLegend>& used = legend[side].gestures;
            const auto entry = std::ranges::find(used, gesture.name, &GestureLegend::name);
            effects[side] = effect_of(entry != used.end() ? std::string_view(entry->drives) : "");
            if (!effects[side].words.empty()) {
                row.name = gesture.name;
                row.how = how_to_make(gesture);
                row.reading[side] = entry - used.begin();
            }
        }
        if (!row.name.empty()) {
            row.effect = words_for(effects);
            // Among gestures for one input, the simplest comes first.
            const std::size_t rank = std::min(effects[kLeft].rank, effects[kRight].rank);
            const std::size_t intent =
                params[kRight].gestures.gestures[id].intent().value_or(IntentId{kIntentCount});
            ranked.emplace_back(rank * (kIntentCount + 1) + intent, std::move(row));
        }
    }
    std::ranges::stable_sort(ranked, {}, &decltype(ranked)::value_type::first);
    std::vector<GestureRow> rows;
    std::ranges::transform(ranked, std::back_inserter(rows), &decltype(ranked)::value_type::second);
    return rows;
}

std::string pause_gesture_of(const PipelineParams& params) {
    for (const HandParams& hand : params) {
        for (const CommandBinding& binding : hand.commands) {
            if (binding.command == Command::kPause) {
                return how_to_make(hand.gestures.gestures[binding.gesture]);
            }
        }
    }
    return "";
}

void add_meters(Page& page, const Rect& box, const GestureRow& row, const Diagnostics& diagnostics) {
    constexpr int kHeightPx = 22;
    for (const Side side : kSides) {
        if (const std::optional<std::size_t> index = row.reading[side]) {
            const std::vector<GestureReading>& readings = diagnostics.hands[side].reading.gestures;
            const GestureReading reading = *index < readings.size() ? readings[*index] : GestureReading{};
            const Rect strip{box.x, box.y + (box.height - kHeightPx) / 2, box.width, kHeightPx};
            const bool is_on = reading.obstacle == Obstacle::kNone;
            page.add_meter(column_of(strip, static_cast<int>(side), 2), is_on ? 1 : reading.nearness, is_on);
        }
    }
}

std::vector<Widget> card_of(const std::vector<GestureRow>& rows) {
    constexpr int kMostRows = 12;
    constexpr int kRowPx = 42;
    constexpr int kHeadingPx = 76;
    const Rect& panel = kAtlasPlaces[kMenuPanel];
    const int count = std::min(kMostRows, static_cast<int>(rows.size()));
    const int height = kHeadingPx + count * kRowPx + 20;
    const Rect card{72, (panel.height - height) / 2, panel.width - 144, height};
    Page page;
    page.widgets = {{Widget::Kind::kBackground, card},
                    {Widget::Kind::kTitle,
                     {card.x, card.y + 6, card.width, kHeadingPx - 6},
                     "Your hands are the controllers",
                     {},
                     Widget::Align::kCentre}};
    for (int index = 0; index < count; ++index) {
        const int y = card.y + kHeadingPx + index * kRowPx;
        page.add_text({card.x + 28, y, 470, kRowPx}, rows[index].how);
        page.add_text({card.x + 506, y, card.width - 522, kRowPx}, rows[index].effect, Widget::Tone::kAccent);
    }
    return page.widgets;
}

}  // namespace barehand::ui
