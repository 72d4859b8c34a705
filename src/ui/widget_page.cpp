#include "ui/widget_page.h"

#include <algorithm>
#include <cmath>

namespace barehand::ui {

void Page::add_text(const Rect& box, std::string text, Widget::Tone tone, Widget::Align align) {
    widgets.push_back({Widget::Kind::kText, box, std::move(text), tone, align});
}

void Page::add_meter(const Rect& box, float value, bool is_on) {
    // In steps, so that a resting hand's noise does not repaint it at every frame.
    constexpr float kSteps = 16;
    const float shown = value > 0 ? std::round(std::min(value, 1.0F) * kSteps) / kSteps : 0;
    widgets.push_back({.kind = Widget::Kind::kMeter, .box = box, .value = shown, .is_on = is_on});
}

void Page::add_button(const Rect& box, const std::string& text, std::function<void()> act, bool is_chosen,
                      std::string hint) {
    add_control({.kind = Widget::Kind::kButton, .box = box, .text = text, .is_on = is_chosen},
                {.name = text, .hint = std::move(hint), .act = [act = std::move(act)](float) { act(); }});
}

void Page::add_control(Widget widget, Target target) {
    widget.is_hovered = std::ranges::count(focus.hovered, target.name) > 0;
    widget.dwell = focus.dwelt_on == target.name ? focus.dwell : 0;
    target.box = widget.box;
    widgets.push_back(std::move(widget));
    targets.push_back(std::move(target));
}

const Target* Page::find(std::string_view name) const {
    const auto found = std::ranges::find(targets, name, &Target::name);
    return found == targets.end() ? nullptr : &*found;
}

std::string Page::hint() const {
    const auto first =
        std::ranges::find_if(focus.hovered, [](const std::string& name) { return !name.empty(); });
    const Target* target = first != focus.hovered.end() ? find(*first) : nullptr;
    std::string text = target != nullptr ? target->hint : "";
    std::erase(text, '`');  // a declaration's description is Markdown
    return text;
}

Rect column_of(const Rect& row, int index, int count) {
    constexpr int kGapPx = 8;
    const int pitch = (row.width + kGapPx) / count;
    return {row.x + index * pitch, row.y, pitch - kGapPx, row.height};
}

}  // namespace barehand::ui
