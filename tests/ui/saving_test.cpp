// Where the menu's choices go, and what they win over.
#include "settings/load.h"
#include "ui/in_headset.h"

namespace barehand::test {
namespace {

using testing::HasSubstr;

const std::string kPinchKey = "gestures.pinch.distance.on_mm";

class Saving : public InHeadset {
protected:
    static settings::Json pinch_in(const std::string& app_name) {
        settings::Watcher watcher(settings::origins_for(app_name, ""));
        return settings::MenuStore(watcher).value(kPinchKey);
    }

    static std::string set_in(const std::string& app_name, int pinch_mm) {
        settings::Watcher watcher(settings::origins_for(app_name, ""));
        return settings::MenuStore(watcher).set({{"right." + kPinchKey, pinch_mm}});
    }

    static std::vector<std::string> presets_in(const std::string& app_name) {
        return settings::load(settings::origins_for(app_name, "")).settings->presets;
    }
};

TEST_F(Saving, IsForThisAppUntilItIsShared) {
    Player& player = open_menu("Sliders");
    player.click("Pinch +");
    EXPECT_EQ(pinch_in("test"), 14);
    EXPECT_EQ(pinch_in("other"), 12);
    player.click("Use in all apps");
    EXPECT_EQ(pinch_in("other"), 14);

    player.click("Pinch +");
    player.click("Reset this app");
    EXPECT_EQ(pinch_in("test"), 14);
    player.click("Reset all apps");
    EXPECT_EQ(pinch_in("other"), 12);
}

TEST_F(Saving, WinsOverTypedFilesAndLeavesThemAsTheyAre) {
    const std::string typed =
        "// mine\r\n{\"gestures\": {\"pinch\": {\"distance\": {\"on_mm\": 8, \"off_mm\": 13}}}}";
    const std::string for_one_hand = R"({"right": {"gestures": {"pinch": {"distance": {"on_mm": 10}}}}})";
    home_.write(kOwnConfig, typed);
    home_.write("config/barehand/apps/test.json", for_one_hand);
    Player& player = open_menu("Sliders");
    player.slide("Pinch", 0.75F);
    player.click("Use in all apps");
    EXPECT_EQ(pinch_in("test"), 26);
    EXPECT_EQ(pinch_in("other"), 26);
    EXPECT_EQ(file(kOwnConfig), typed);
    EXPECT_EQ(file("config/barehand/apps/test.json"), for_one_hand);
}

TEST_F(Saving, SharesPresetsForThePlayerAndLeavesEachGameItsOwn) {
    using testing::ElementsAre;
    home_.write("config/barehand/apps/sim.json", R"({"extends": "dcs"})");
    Player& player = open_menu("Preset");
    for (const std::string button : {"social", "tremor", "Use in all apps"}) {
        player.click(button);
    }
    EXPECT_THAT(presets_in("test"), ElementsAre("social", "tremor"));
    EXPECT_THAT(presets_in("sim"), ElementsAre("dcs", "tremor"));
    EXPECT_THAT(presets_in("other"), ElementsAre("tremor"));

    home_.write(kOwnConfig, R"({"extends": ["seated", "shooter"]})");
    EXPECT_THAT(presets_in("test"), ElementsAre("social", "seated", "tremor"));
}

TEST_F(Saving, KeepsAnAppsNameInsideItsFolder) {
    for (const std::string name : {"../config", "a/b", "Spiel ä", "CON", ".", "100% \"{}\""}) {
        EXPECT_EQ(set_in(name, 20), "") << name;
        EXPECT_EQ(pinch_in(name), 20) << name;
    }
    EXPECT_EQ(file(kOwnConfig), "{}");
    EXPECT_EQ(pinch_in("other"), 12);
}

TEST_F(Saving, ThatFailsStillAppliesAndSaysWhy) {
    home_.write("config/barehand/menu", "a file in the folder's place");
    Player& player = open_menu("Sliders");
    player.click("Pinch +");
    EXPECT_TRUE(player.reads("Pinch: 14 mm"));
    EXPECT_TRUE(player.reads("only until the app ends"));
}

TEST_F(Saving, NeverOverwritesADamagedFile) {
    home_.write("config/barehand/menu/test.json", R"({"sounds": tru)");
    EXPECT_THAT(set_in("test", 20), HasSubstr("test.json"));
    EXPECT_EQ(file("config/barehand/menu/test.json"), R"({"sounds": tru)");
}

TEST_F(Saving, OfAnEarlierReleaseOpensWhole) {
    for (const std::string name : {"menu.json", "menu/test.json"}) {
        home_.write("config/barehand/" + name, read_file(source_dir() / "tests/formats/stored-1" / name));
    }
    home_.write(kOwnConfig, R"({"extends": "shooter"})");
    const settings::Loaded loaded = settings::load(settings::origins_for("test", ""));
    EXPECT_THAT(loaded.findings.errors, testing::IsEmpty());
    EXPECT_THAT(loaded.settings->presets, testing::ElementsAre("social"));
    EXPECT_TRUE(loaded.settings->exposures[kLeft].sounds);
    EXPECT_EQ(pinch_in("test"), 20);
    EXPECT_EQ(pinch_in("other"), 16);
    EXPECT_EQ(set_in("test", 22), "");
}

}  // namespace
}  // namespace barehand::test
