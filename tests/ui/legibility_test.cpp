#include <cmath>

#include "settings/presets.h"
#include "ui/in_headset.h"
#include "ui/settings_pages.h"

namespace barehand::test {
namespace {

float light_of(std::uint8_t srgb) {
    return std::pow((static_cast<float>(srgb) / 255 + 0.055F) / 1.055F, 2.4F);
}

/// The ratio that WCAG defines, between the lightest and the darkest pixel of a box, over a scene's light.
float contrast_in(const ui::Picture& picture, const ui::Rect& box, float scene) {
    float least = 1;
    float most = 0;
    for (int y = box.y; y < box.bottom(); ++y) {
        for (int x = box.x; x < box.right(); ++x) {
            const std::uint8_t* pixel = &picture.bytes[picture.offset_of(x, y)];
            const float luminance = 0.2126F * light_of(pixel[0]) + 0.7152F * light_of(pixel[1]) +
                                    0.0722F * light_of(pixel[2]) +
                                    scene * (1 - static_cast<float>(pixel[3]) / 255);
            least = std::min(least, luminance);
            most = std::max(most, luminance);
        }
    }
    return (most + 0.05F) / (least + 0.05F);
}

class Legibility : public InHeadset {
protected:
    [[nodiscard]] float degrees_high(const ui::Rect& box, int height_px) const {
        const auto seen_at = [&](int y) -> Vec3 {
            return ui::point_on(player_->menu().quad(), Eigen::Vector2i(box.x, y).cast<float>()) -
                   player_->cues().head.value().position;
        };
        return to_degrees(angle_between(seen_at(box.y), seen_at(box.y + height_px)));
    }

    void expect_whole(const std::vector<ui::Widget>& widgets) {
        for (const ui::Widget& widget : widgets) {
            const std::vector<std::u32string> lines = lines_of(widget, font_);
            EXPECT_TRUE(lines.empty() || !lines.back().ends_with(U"…")) << widget.text;
            EXPECT_EQ(intersection_of(widget.box, widgets.front().box), widget.box) << widget.text;
        }
    }

    void expect_legible() {
        const ui::Page& page = player_->menu().page();
        expect_whole(page.widgets);
        const auto picture = player_->overlay().paint().pictures[ui::kMenuPanel];
        for (const ui::Widget& widget : page.widgets) {
            if (!widget.text.empty()) {
                EXPECT_GE(degrees_high(widget.box, font_.capital_height_px(ui::kTextPx)), 1) << widget.text;
                // Only the text, without a button's rim or a switch's knob.
                ui::Rect middle = widget.box.inset(widget.box.height >= ui::kTargetPx ? 12 : 0);
                middle.width -= widget.kind == ui::Widget::Kind::kSwitch ? 90 : 0;
                for (const float scene : {0.0F, 1.0F}) {
                    EXPECT_GE(contrast_in(*picture, middle, scene), 4.5F) << widget.text << " over " << scene;
                }
            }
        }
        for (const ui::Target& target : page.targets) {
            EXPECT_GE(degrees_high(target.box, std::min(target.box.width, target.box.height)), 2.8F)
                << target.name;
            expect_whole({{ui::Widget::Kind::kText, ui::kMenuNote, target.hint}});
            for (const ui::Target& other : page.targets) {
                EXPECT_TRUE(&other == &target ||
                            (other.name != target.name && intersection_of(other.box, target.box).is_empty()));
            }
        }
    }

    ui::Font font_;
};

TEST_F(Legibility, OfEveryPageOfTheMenu) {
    Player& player = open_menu();
    for (const std::string button :
         {"Gestures", "Sliders", "Pinch +", "Switches", "Preset", "Calibrate", "Start"}) {
        player.click(button);
        expect_legible();
    }
    player.wait(2.5);
    expect_legible();
    player.follow_prompts();
    expect_legible();
}

TEST_F(Legibility, OfEveryPresetsGestures) {
    for (const settings::Preset& preset : settings::presets()) {
        const std::vector<ui::GestureRow> rows = ui::gesture_rows(
            start_with(R"({"extends": ")" + std::string(preset.name) + "\"}").settings().pipeline);
        SCOPED_TRACE(preset.name);
        expect_whole(ui::card_of(rows));
        settings::Watcher watcher({});
        settings::MenuStore store(watcher);
        for (std::size_t sheet = 0; sheet < 2; ++sheet) {
            ui::Page page{{}, {{ui::Widget::Kind::kBackground, ui::kAtlasPlaces[ui::kMenuPanel]}}};
            add_gestures_page(page, {ui::Step{}, rows, store, {}}, sheet);
            expect_whole(page.widgets);
        }
    }
}

TEST_F(Legibility, NamesFromFilesAreDrawnAsTheyAre) {
    const std::string label = "%s {} <b>##ä";
    home_.write(kOwnConfig, R"({"gestures": {"pinch": {"label": ")" + label + R"("}}})");
    EXPECT_TRUE(open_menu().reads(label));
    EXPECT_EQ(font_.wrap(label, ui::kTextPx, 500, 1).front(), U"%s {} <b>##ä");
    for (const std::string& hostile : {std::string("a\n\x1b[2J\xff\xc3"), std::string(100'000, 'W'),
                                       std::string(1999, 'i') + "ä", std::string("手\U0001F44C")}) {
        for (const std::u32string& line : font_.wrap(hostile, ui::kTextPx, 400, 2)) {
            EXPECT_LE(font_.width_of(line, ui::kTextPx), 400);
            EXPECT_TRUE(std::ranges::none_of(line, [](char32_t code) { return code < U' '; }));
        }
    }
}

TEST_F(Legibility, APanelThatIsRepaintedInPartsEqualsOneThatIsPaintedWhole) {
    Player& player = open_menu();
    int count = 0;
    player.each_step = [&] {
        const auto in_parts = player.overlay().paint().pictures[ui::kMenuPanel];
        if (++count % 20 == 0) {
            ui::WidgetPanel fresh(ui::kMenuPanel, {});
            EXPECT_TRUE(fresh.paint(player.menu().page().widgets, 1, font_)->bytes == in_parts->bytes);
        }
    };
    player.click("Sliders");
    player.slide("Fist", 0.2F);
    player.click("Preset");
    EXPECT_GT(count, 100);
}

}  // namespace
}  // namespace barehand::test
