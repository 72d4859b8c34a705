#pragma once

#include <functional>
#include <string>

#include "ui/picture.h"

// A panel of text and controls, as data. Laying one out draws nothing, and needs no font.
namespace barehand::ui {

struct Widget {
    enum class Kind {
        kBackground,
        kText,
        kTitle,
        kButton,  // is_on: it is the chosen one of its group
        kSwitch,
        kSlider,
        kMeter,  // is_on: its gesture is on
        kLamp,   // one counted attempt
    };
    enum class Tone { kPlain, kDim, kAccent, kWarning };
    enum class Align { kStart, kCentre };

    Kind kind = Kind::kText;
    Rect box;
    std::string text;  // it wraps to as many lines as the box has room for
    Tone tone = Tone::kPlain;
    Align align = Align::kStart;
    float value = 0;  // of a slider or a meter, from 0 to 1
    bool is_on = false;
    bool is_hovered = false;
    float dwell = 0;  // how near a resting ray is to clicking it, from 0 to 1

    bool operator==(const Widget&) const = default;
};

inline constexpr int kLinePx = 38;
/// 3.4°, which a ray from a bare hand hits with ease.
inline constexpr int kTargetPx = 64;
/// A slider's track stops this short of each end of its box.
inline constexpr int kSliderMarginPx = 28;

/// Something that a ray can operate.
struct Target {
    enum class Kind { kButton, kSlider, kHandle };

    Kind kind = Kind::kButton;
    std::string name;  // identifies it from one layout to the next
    Rect box;
    std::string hint;
    /// Called at a click, or with its value when a slider is let go.
    std::function<void(float)> act;
};

/// Which targets the rays are on.
struct Focus {
    std::vector<std::string> hovered;
    std::string sliding;
    float slider_value = 0;
    std::string dwelt_on;
    float dwell = 0;
};

struct Page {
    Focus focus;
    std::vector<Widget> widgets;
    std::vector<Target> targets;

    void add_text(const Rect& box, std::string text, Widget::Tone tone = {}, Widget::Align align = {});
    void add_meter(const Rect& box, float value, bool is_on);
    void add_button(const Rect& box, const std::string& text, std::function<void()> act,
                    bool is_chosen = false, std::string hint = "");
    /// Adds a widget that can be operated. `target` gets its box.
    void add_control(Widget widget, Target target);

    [[nodiscard]] const Target* find(std::string_view name) const;
    /// The hint of the first target that a ray is on.
    [[nodiscard]] std::string hint() const;
};

/// One of `count` columns that divide a row evenly.
Rect column_of(const Rect& row, int index, int count);

}  // namespace barehand::ui
