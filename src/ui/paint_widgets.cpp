#include "ui/paint_widgets.h"

#include <algorithm>

namespace barehand::ui {
namespace {

constexpr int kCornerPx = 14;
constexpr int kPaddingPx = 14;
constexpr int kToggleWidthPx = 72;

int em_of(const Widget& widget) { return widget.kind == Widget::Kind::kTitle ? kTitlePx : kTextPx; }

Rect text_box_of(const Widget& widget) {
    const Rect& box = widget.box;
    if (widget.kind == Widget::Kind::kSwitch) {
        return {box.x + kPaddingPx, box.y, box.width - 3 * kPaddingPx - kToggleWidthPx, box.height};
    }
    return widget.kind == Widget::Kind::kButton ? Rect{box.x + 4, box.y, box.width - 8, box.height} : box;
}

Colour text_colour_of(const Widget& widget) {
    if (widget.kind == Widget::Kind::kButton && widget.is_on) {
        return kOutlineColour;
    }
    return std::array{kTextColour, kDimTextColour, kAccentColour,
                      kWarningColour}[static_cast<int>(widget.tone)];
}

void paint_text(const Widget& widget, Font& font, Canvas& canvas) {
    const Rect box = text_box_of(widget);
    const int em_px = em_of(widget);
    const std::vector<std::u32string> lines = lines_of(widget, font);
    const Widget::Align align = widget.kind == Widget::Kind::kButton ? Widget::Align::kCentre : widget.align;
    int baseline_y =
        box.y +
        (box.height - (static_cast<int>(lines.size()) - 1) * kLinePx + font.capital_height_px(em_px)) / 2;
    for (const std::u32string& line : lines) {
        const float spare_px = static_cast<float>(box.width) - font.width_of(line, em_px);
        canvas.draw_text(font, line, em_px,
                         static_cast<float>(box.x) + spare_px * static_cast<float>(align) / 2, baseline_y,
                         text_colour_of(widget));
        baseline_y += kLinePx;
    }
}

Vec2 point_at(int x, const Rect& row) {
    return {static_cast<float>(x), static_cast<float>(row.y) + static_cast<float>(row.height) / 2};
}

int share_of(int length_px, float share) { return static_cast<int>(static_cast<float>(length_px) * share); }

void paint_control_box(const Widget& widget, Colour fill, Canvas& canvas) {
    if (widget.is_hovered) {
        canvas.fill_box(widget.box, kCornerPx, kTextColour);
    }
    canvas.fill_box(widget.box.inset(widget.is_hovered ? 3 : 0), kCornerPx - (widget.is_hovered ? 3 : 0),
                    fill);
    if (widget.dwell > 0) {
        const Rect track{widget.box.x + kCornerPx, widget.box.bottom() - 13, widget.box.width - 2 * kCornerPx,
                         9};
        canvas.fill_box(track, 4, kOutlineColour);
        canvas.fill_box({track.x, track.y, share_of(track.width, widget.dwell), track.height}, 4, kOnColour);
    }
}

void paint_toggle(const Widget& widget, Canvas& canvas) {
    constexpr int kRadiusPx = 18;
    const Vec2 on = point_at(widget.box.right() - kPaddingPx - kRadiusPx, widget.box);
    const Vec2 off = on - Vec2(kToggleWidthPx - 2 * kRadiusPx, 0);
    canvas.fill_capsule(off, on, kRadiusPx, widget.is_on ? kOnColour : kOutlineColour);
    canvas.fill_disc(widget.is_on ? on : off, kRadiusPx - 5, widget.is_on ? kOutlineColour : kBorderColour);
}

void paint_slider(const Widget& widget, Canvas& canvas) {
    const Rect& box = widget.box;
    const Vec2 start = point_at(box.x + kSliderMarginPx, box);
    const Vec2 knob =
        point_at(box.x + kSliderMarginPx + share_of(box.width - 2 * kSliderMarginPx, widget.value), box);
    canvas.fill_capsule(start, point_at(box.right() - kSliderMarginPx, box), 6, kOutlineColour);
    canvas.fill_capsule(start, knob, 6, kAccentColour);
    canvas.fill_disc(knob, 20, kTextColour);
}

void paint_widget(const Widget& widget, Font& font, Canvas& canvas) {
    const Rect& box = widget.box;
    const Colour control = widget.is_hovered ? kHoverColour : kControlColour;
    switch (widget.kind) {
        case Widget::Kind::kBackground:
            // The rim sets the panel off against a dark scene.
            canvas.fill_box(box, 2 * kCornerPx, kPanelColour);
            canvas.stroke_box(box, 2 * kCornerPx, 3,
                              widget.tone == Widget::Tone::kWarning ? kWarningColour : kBorderColour);
            break;
        case Widget::Kind::kButton:
            paint_control_box(widget, widget.is_on ? kAccentColour : control, canvas);
            break;
        case Widget::Kind::kSwitch:
            paint_control_box(widget, control, canvas);
            paint_toggle(widget, canvas);
            break;
        case Widget::Kind::kSlider:
            paint_control_box(widget, control, canvas);
            paint_slider(widget, canvas);
            break;
        case Widget::Kind::kMeter:
            canvas.fill_box(box, box.height / 2, kControlColour);
            canvas.fill_box({box.x, box.y, share_of(box.width, widget.value), box.height}, box.height / 2,
                            widget.is_on ? kOnColour : kBorderColour);
            break;
        case Widget::Kind::kLamp:
            canvas.fill_box(box, box.height / 2, widget.is_on ? kOnColour : kHoverColour);
            break;
        case Widget::Kind::kText:
        case Widget::Kind::kTitle:
            break;
    }
    paint_text(widget, font, canvas);
}

/// Accents and descenders may reach a little beyond a widget's box.
Rect reach_of(const Widget& widget) { return widget.box.inset(-8); }

}  // namespace

std::vector<std::u32string> lines_of(const Widget& widget, Font& font) {
    const Rect box = text_box_of(widget);
    return font.wrap(widget.text, em_of(widget), box.width, std::max(1, box.height / kLinePx));
}

const std::shared_ptr<const Picture>& WidgetPanel::paint(const std::vector<Widget>& widgets, float opacity,
                                                         Font& font) {
    Rect changed;
    for (std::size_t index = 0; index < std::max(widgets.size(), painted_.size()); ++index) {
        const Widget* now = index < widgets.size() ? &widgets[index] : nullptr;
        const Widget* before = index < painted_.size() ? &painted_[index] : nullptr;
        if (now == nullptr || before == nullptr || *now != *before) {
            changed = union_of(changed, union_of(now != nullptr ? reach_of(*now) : Rect{},
                                                 before != nullptr ? reach_of(*before) : Rect{}));
        }
    }
    panel_.repaint(changed, opacity, [&](Canvas& canvas) {
        painted_ = widgets;
        for (const Widget& widget : widgets) {
            if (!intersection_of(reach_of(widget), canvas.clip()).is_empty()) {
                paint_widget(widget, font, canvas);
            }
        }
    });
    return panel_.picture();
}

}  // namespace barehand::ui
