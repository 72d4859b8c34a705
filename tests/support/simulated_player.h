#pragma once

#include "core/pipeline/pipeline.h"
#include "tools/simulator/story.h"
#include "trace/recording/trace_input.h"
#include "ui/overlay.h"

namespace barehand::test {

/// A simulated player in a headset, who sees the display and works the menu by pointing and pinching. The
/// pipeline and the overlay run in this process, with no loader and no graphics. It reads and writes the
/// settings of the current Sandbox. Its frames can then be played to a real layer, as a rehearsed session.
class Player {
public:
    explicit Player(const sim::Setup& setup = {}, const std::string& app_name = "test");

    /// Script the hands and the head here, after line_up(), and then call play().
    sim::Story story;
    /// How near the player can bring thumb and finger.
    float pinch_gap_mm = 0;
    /// Called after each step.
    std::function<void()> each_step;

    /// Makes each actor's next step start now.
    sim::Story& line_up();
    /// Steps through what has been scripted.
    void play();
    void wait(double seconds);
    /// Makes a shape with these hands, holds it, and relaxes again.
    void make(const sim::Shape& shape, const std::vector<Side>& hands = {kRight}, double held_s = 0.3);
    /// Makes the default pause gesture, and then lowers the hands to where they point at the menu.
    void make_diamond(double held_s = 1.4);

    // These throw if the menu is closed, or has no such target.
    void point_at(const Vec2& pixel, Side side = kRight);
    /// `share` is how far along a slider, from 0 to 1.
    void point_at(const std::string& target, float share = 0.5F, Side side = kRight);
    void click(const std::string& target, Side side = kRight);
    /// Pinches a target, moves the ray to a pixel, and lets go.
    void drag(const std::string& target, const Vec2& to_pixel);
    void slide(const std::string& slider, float share) { drag(slider, pixel_of(slider, share)); }
    /// Follows the prompts of a calibration that has been started.
    void follow_prompts(const std::vector<Side>& hands = {kLeft, kRight});
    [[nodiscard]] Vec2 pixel_of(const std::string& target, float share = 0.5F) const;

    [[nodiscard]] ui::Overlay& overlay() { return overlay_; }
    [[nodiscard]] const ui::Menu& menu() const;
    /// Whether the open menu shows this text.
    [[nodiscard]] bool reads(const std::string& text) const;
    /// The title and detail of the notice, or empty.
    [[nodiscard]] std::string notice() const;
    [[nodiscard]] const Frame& output() const { return pipeline_.timeline().newest(); }
    [[nodiscard]] const Cues& cues() const { return cues_; }
    [[nodiscard]] const settings::Settings& settings() const { return *settings_; }
    /// Notices edited files at once.
    void reload() { watcher_.reload_with(nullptr); }
    /// All that the tracker has given so far.
    [[nodiscard]] const std::vector<trace::Frame>& frames() const { return frames_; }
    [[nodiscard]] double now_s() const { return static_cast<double>(frames_.size()) / setup_.rate_hz; }

private:
    void step(const trace::Frame& frame);

    sim::Setup setup_;
    settings::Watcher watcher_;
    std::shared_ptr<const settings::Settings> settings_;
    Pipeline pipeline_;
    ui::Overlay overlay_;
    recording::TraceInput input_;
    RawFrame raw_;
    Cues cues_;
    unsigned resume_count_ = 0;
    std::vector<trace::Frame> frames_;
};

}  // namespace barehand::test
