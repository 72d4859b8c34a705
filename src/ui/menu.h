#pragma once

#include "ui/calibration_page.h"
#include "ui/menu_controls.h"
#include "ui/menu_input.h"

namespace barehand::ui {

/// The menu that a pause opens: where it is, which page it shows, and when it goes away.
class Menu {
public:
    explicit Menu(settings::MenuStore& store) : store_(store), calibration_(store) {}
    Menu(const Menu&) = delete;
    Menu& operator=(const Menu&) = delete;
    ~Menu() = default;

    void open(const Pose& head);
    void close();
    /// Call it only while the menu is open.
    void step(const Step& step, const Pose& head, const std::vector<GestureRow>& gestures, Seconds elapsed);

    [[nodiscard]] bool is_open() const { return is_open_; }
    /// How often the player has pressed Resume.
    [[nodiscard]] unsigned resume_count() const { return resume_count_; }
    [[nodiscard]] const Page& page() const { return page_; }
    [[nodiscard]] const Quad& quad() const { return quad_; }
    [[nodiscard]] float opacity() const;
    [[nodiscard]] const PerHand<std::optional<MenuInput::Ray>>& rays() const { return input_.rays(); }

private:
    enum class Tab { kGestures, kSliders, kSwitches, kPreset, kCalibration };

    void lay_out(const Step& step, const std::vector<GestureRow>& gestures);
    void add_bar();
    void add_tabs();
    bool is_trying_a_gesture(const Pose& head);
    [[nodiscard]] Seconds time_left() const;

    settings::MenuStore& store_;
    const std::vector<Control> controls_ = menu_controls();
    CalibrationPage calibration_;
    MenuInput input_;
    Page page_;
    Quad quad_;

    bool is_open_ = false;
    unsigned resume_count_ = 0;
    Tab tab_ = Tab::kGestures;
    std::size_t gesture_sheet_ = 0;
    std::string outcome_;  // of the last change, until the next
    std::ptrdiff_t lit_meters_ = 0;
    bool was_used_ = false;
    Seconds ignored_for_{0};
};

}  // namespace barehand::ui
