// A damaged file falls back to the last good settings, and never turns the layer on.
#include "settings/watcher.h"
#include "unit/settings_files.h"

namespace barehand::settings {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class DamagedFile : public testing::Test {
protected:
    /// The settings of an app that starts with this text in the file.
    std::shared_ptr<const Settings> start_with(const std::string& text) {
        return Watcher({{sandbox.write("mine.json", text).string()}}).current();
    }

    static float strength_of(const std::shared_ptr<const Settings>& settings) {
        return settings->pipeline[kLeft].filter.smoothing.strength;
    }

    test::Sandbox sandbox;
};

const std::string kGood = R"({"extends": ["seated", "base.json"], "filter": {"smoothing": {"strength": 6}}})";

TEST_F(DamagedFile, LeavesTheLastGoodSettingsStandingAcrossRestarts) {
    sandbox.write("base.json", R"({"joints": "raw"})");
    start_with(kGood);
    for (const std::string& damage :
         {std::string(), kGood.substr(0, 40), std::string(R"({"aim": 1})"),
          std::string(R"({"extends": ["dcs", "gone.json"]})"), std::string(9, '\0')}) {
        const auto settings = start_with(damage);
        EXPECT_TRUE(settings->enabled());
        EXPECT_EQ(strength_of(settings), 6);
        EXPECT_EQ(settings->exposures[kLeft].joints, HandExposure::Joints::kRaw);
        EXPECT_EQ(settings->pipeline[kLeft].controller.aim.source, AimParams::Source::kArmModel);
        EXPECT_THAT(settings->errors, ElementsAre(HasSubstr("keeping the last good settings")));
    }
    sandbox.write("base.json", "{");
    EXPECT_EQ(start_with(kGood)->exposures[kLeft].joints, HandExposure::Joints::kRaw);
    EXPECT_THAT(start_with("{}")->errors, IsEmpty());
    EXPECT_EQ(strength_of(start_with("{")), 1);
}

TEST_F(DamagedFile, HasNoLastGoodVersionOnceItWasDeletedOrItsCopyIsDamagedToo) {
    const std::string good = R"({"filter": {"smoothing": {"strength": 6}}})";
    start_with(good);
    std::filesystem::remove(sandbox.folder() / "mine.json");
    EXPECT_EQ(strength_of(Watcher({{(sandbox.folder() / "mine.json").string()}}).current()), 1);
    EXPECT_EQ(strength_of(start_with("{")), 1);

    start_with(good);
    const std::filesystem::directory_iterator copies(sandbox.folder() / "state/barehand/last-good");
    std::filesystem::resize_file(copies->path(), 20);
    EXPECT_THAT(start_with("{")->errors, ElementsAre(HasSubstr("going on without this file")));
}

TEST_F(DamagedFile, ThatSaysOffKeepsTheLayerOffWhateverCameBefore) {
    std::string utf16;
    for (const char letter : std::string(R"({"enabled": false})")) {
        utf16 += {letter, '\0'};
    }
    sandbox.write("off.json", R"({"enabled": false})");
    for (const bool has_run_before : {false, true}) {
        for (const std::string& text : std::vector<std::string>{
                 R"({"enabled": false,})", R"({"enabled": False})", R"({"enabled": "false"})",
                 R"({"enabled": 0})", R"({"enabled": fal)", "{“enabled”: false}", R"("enabled": false)",
                 utf16, R"({"aim": {"hold": true,}, "enabled": false})",
                 R"({"enabled": false, "joints": "none"})",
                 R"({"$schema": "https://x/y", "enabled": false,})",
                 R"({"extends": "off.json", "aim": 1})"}) {
            if (has_run_before) {
                start_with("{}");
            }
            const auto settings = start_with(text);
            EXPECT_FALSE(settings->enabled()) << text;
            EXPECT_THAT(settings->errors, ElementsAre(HasSubstr("stays off")));
        }
    }
    const auto one_hand_off = start_with(R"({"left": {"enabled": false},})");
    EXPECT_FALSE(one_hand_off->exposures[kLeft].enabled);
    EXPECT_TRUE(one_hand_off->exposures[kRight].enabled);
}

TEST_F(DamagedFile, ThatMightSayOffKeepsItOffUnlessItsLastGoodVersionKnowsBetter) {
    const std::vector<std::string> texts{R"({"extends": "base.json",})",
                                         R"({"aim": {"hold": true, "enabled": false})",
                                         std::string(kLargestFileBytes + 1, ' ')};
    for (const std::string& text : texts) {
        EXPECT_FALSE(start_with(text)->enabled()) << text.substr(0, 50);
    }
    start_with("{}");
    for (const std::string& text : texts) {
        EXPECT_TRUE(start_with(text)->enabled()) << text.substr(0, 50);
    }
    start_with(R"({"enabled": false})");
    EXPECT_FALSE(start_with("")->enabled());
}

TEST_F(DamagedFile, ObeysABaseThatHasSinceBeenSwitchedOffButNotOneThatItOverrode) {
    sandbox.write("base.json", "{}");
    start_with(R"({"extends": "base.json"})");
    sandbox.write("base.json", R"({"enabled": false})");
    EXPECT_FALSE(start_with(R"({"extends": "base.json",})")->enabled());
    start_with(R"({"extends": "base.json", "enabled": true})");
    EXPECT_TRUE(start_with("")->enabled());
}

TEST_F(DamagedFile, BehindAFoldersDanglingLinkKeepsItsLastGoodVersion) {
    const std::filesystem::path link = sandbox.folder() / "linked";
    sandbox.write("dotfiles/switches/GAME.exe.json", R"({"enabled": false})");
    std::filesystem::create_directory_symlink("dotfiles", link);
    const auto start = [&](const std::string& program) {
        return Watcher({{(link / "config.json").string()},
                        {(link / "switches").string(), false, {"App", program}, true}})
            .current();
    };
    EXPECT_FALSE(start("game.exe")->enabled());
    std::filesystem::rename(sandbox.folder() / "dotfiles", sandbox.folder() / "moved");
    EXPECT_FALSE(start("game.exe")->enabled());
    EXPECT_TRUE(start("other.exe")->enabled());
    EXPECT_THAT(start("game.exe")->errors,
                ElementsAre(HasSubstr("linked: is a link to dotfiles, which does not exist; keeping")));
}

TEST_F(DamagedFile, ThatCannotHaveSaidOffLeavesTheLayerOn) {
    for (const std::string text : {"", R"({"enabled": true,})", R"({"throw": {"enabled": false},})",
                                   R"({"extends": "dcs",})", "{,} // \"enabled\": false"}) {
        EXPECT_TRUE(start_with(text)->enabled()) << text;
    }
}

}  // namespace
}  // namespace barehand::settings
