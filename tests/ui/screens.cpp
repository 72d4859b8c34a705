// Usage: screens FOLDER
//
// Writes what a simulated player sees on each screen of the display, over a dark and a bright scene, as PPM
// files.
#include <fmt/format.h>

#include <fstream>
#include <iostream>

#include "support/sandbox.h"
#include "support/simulated_player.h"
#include "ui/eye_view.h"

namespace barehand::test {
namespace {

void write_screens(const std::filesystem::path& folder) {
    const Sandbox sandbox({.files = {{"config/barehand/config.json", "{}"}}});
    Player player({.noise_mm = 0.3F});
    int count = 0;
    const auto shoot = [&](const std::string& name) {
        const ui::Composition composition = player.overlay().paint();
        // The right eye, glancing down.
        const Pose eye =
            player.cues().head.value_or(Pose{}) * Pose{sim::yaw_pitch_roll(0, -8), {0.032F, 0, 0}};
        ++count;
        for (const auto& [scene, grey] : {std::pair("dark", 8), std::pair("bright", 245)}) {
            const EyeView view(composition, eye, grey);
            std::ofstream file(folder / fmt::format("{:02}-{}-{}.ppm", count, name, scene), std::ios::binary);
            file << fmt::format("P6 {} {} 255\n", EyeView::kWidth, EyeView::kHeight);
            file.write(reinterpret_cast<const char*>(view.rgb.data()), std::ssize(view.rgb));
        }
    };
    player.wait(1);
    shoot("card");
    player.wait(12);

    sim::Story& story = player.line_up();
    story.left.move_to({-0.15F, 1.42F, -0.35F}, 0.3)
        .shape(sim::pinch(kMiddle), 0.15)
        .hold(0.3)
        .move_by({0.02F, 0, -0.04F}, 0.4);
    story.right.move_to({0.15F, 1.42F, -0.35F}, 0.3).shape(sim::finger_gun(), 0.2).hold(0.8);
    player.play();
    shoot("stick-and-trigger");
    player.line_up().right.lose(5);
    story.left.shape(sim::relaxed(), 0.2);
    player.each_step = [&, until_s = player.now_s() + 0.5, done = false]() mutable {
        if (player.now_s() > until_s && !std::exchange(done, true)) {
            shoot("lost");
        }
    };
    player.play();
    player.each_step = [&, done = false]() mutable {
        if (player.cues().hands[kRight].charge > 0.6F && !std::exchange(done, true)) {
            shoot("charging");
        }
    };
    player.wait(1);
    player.make_diamond();
    player.each_step = nullptr;
    shoot("gestures");

    for (const auto& [tab, target] : {std::pair("Sliders", "Pinch +"), std::pair("Switches", "Stillness"),
                                      std::pair("Preset", "tremor")}) {
        player.click(tab);
        player.point_at(target);
        shoot(tab);
    }
    player.click("Sliders");
    player.slide("Smoothing", 0.7F);
    player.point_at("Use in all apps");
    shoot("changed");
    player.click("Calibrate");
    shoot("calibrate");
    player.click("Start");
    shoot("rest");
    player.wait(2);
    player.make(sim::pinch(), {kLeft, kRight}, 0.5);
    shoot("prompt");
    player.follow_prompts();
    player.click("Save recording");
    shoot("trial");
    player.click("Resume");
    shoot("resumed");

    sandbox.write("config/barehand/config.json", R"({ "filter": { "smoothing": { "strength": "high" } } })");
    player.reload();
    player.wait(0.5);
    shoot("rejected");
}

}  // namespace
}  // namespace barehand::test

int main(int count, char** arguments) {
    try {
        if (count != 2) {
            throw std::runtime_error("usage: screens FOLDER");
        }
        std::filesystem::create_directories(arguments[1]);
        barehand::test::write_screens(std::filesystem::absolute(arguments[1]));
    } catch (const std::exception& failure) {
        std::cerr << failure.what() << '\n';
        return 1;
    }
}
