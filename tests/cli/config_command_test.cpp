#include "cli/user_home.h"
#include "platform/log.h"
#include "platform/system.h"
#include "tools/cli/app/touch_observer.h"

namespace barehand::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ConfigCommand : public UserHome {
protected:
    /// Such as "left aim.source="head" config.json".
    std::vector<std::string> changes(const std::string& options = "") {
        const nlohmann::json shown = json_from("barehand config show --changed --json " + options);
        std::vector<std::string> lines;
        for (const nlohmann::json& setting : shown["settings"]) {
            const std::filesystem::path origin = setting["from"].get<std::string>();
            lines.push_back(setting["hand"].get<std::string>() + " " + setting["key"].get<std::string>() +
                            "=" + setting["value"].dump() + " " + origin.filename().string());
        }
        return lines;
    }
};

TEST_F(ConfigCommand, CheckTellsGoodFromDoubtfulFromBad) {
    write("good.json", "\xef\xbb\xbf// fine\r\n{}\r\n");
    write("doubtful.json", R"({"filtre": {}})");
    write("bad.json", R"({"aim": {"drag_deg": 91}})");
    EXPECT_THAT(shell("barehand config check good.json"), Prints("good.json: ok"));
    EXPECT_THAT(shell("barehand config check dcs"), Prints("dcs: ok"));
    EXPECT_THAT(shell("barehand config check doubtful.json"), Fails(0, "\"filter\""));
    EXPECT_THAT(shell("barehand config check bad.json"), Fails(3, "bad.json: aim.drag_deg"));
    EXPECT_THAT(shell("barehand config check absent.json"), Fails(3, "absent.json: cannot be read"));
    EXPECT_THAT(shell("barehand config check ''"), Fails(3, "is empty"));
    EXPECT_EQ(json_from("barehand config check doubtful.json --json")["ok"], true);
    EXPECT_EQ(json_from("barehand config check bad.json --json")["errors"].size(), 1);
}

TEST_F(ConfigCommand, AFileThatPassedTheCheckIsItsLastGoodVersion) {
    write(".config/barehand/config.json", R"({"enabled": false})");
    shell("cd .config/barehand && barehand config check config.json && : >config.json");
    EXPECT_THAT(play_opted_in(one_pinch().frames()), testing::IsEmpty());
}

TEST_F(ConfigCommand, ShowHasTheRetiredGestureThatAStoredFileTunes) {
    write("old.json", R"({"extends": "social", "gestures": {"full_fist": {"hold_ms": 700}}})");
    EXPECT_THAT(changes("--config old.json"),
                testing::IsSupersetOf({"both gestures.full_fist.hold_ms=700 old.json",
                                       R"(both bindings.squeeze="full_fist" old.json)"}));
}

TEST_F(ConfigCommand, AHintLeavesAFileOk) {
    write("spare.json", R"({"gestures": {"salute": {"gesture": "peace"}}})");
    const Outcome outcome = shell("barehand config check spare.json");
    EXPECT_THAT(outcome, Prints("spare.json: ok"));
    EXPECT_THAT(outcome.err, HasSubstr("hint: spare.json: gestures.salute: nothing uses"));
}

TEST_F(ConfigCommand, AnAppsFileIsCheckedOverThatAppsPresets) {
    write(".config/barehand/apps/game.json", R"({"bindings": {"primary": "little_out"}})");
    EXPECT_EQ(shell("barehand config check .config/barehand/apps/game.json").code, 3);
    shell("barehand enable game --preset shooter");
    EXPECT_THAT(shell("barehand config check .config/barehand/apps/game.json"), Prints(": ok"));
}

TEST_F(ConfigCommand, ShowTakesAFileOrAPresetAndSaysWhoAdjustedAList) {
    write("mine.json", R"({"extends": "shooter", "bindings": {"stick": {"curve": 2}}})");
    EXPECT_THAT(changes("--config seated"),
                testing::Contains(R"(both aim.source="arm_model" preset seated)"));
    EXPECT_THAT(changes("--config mine.json"),
                testing::Contains(testing::MatchesRegex(R"(left bindings.stick=.*"curve":2.* mine.json)")));
    EXPECT_THAT(shell("barehand config show --config absent.json"), Fails(3, "cannot be read"));
}

TEST_F(ConfigCommand, PresetsListsAndDescribesEachOne) {
    const nlohmann::json presets = json_from("barehand presets --json");
    const auto files = std::filesystem::directory_iterator(source_dir() / "config/presets");
    EXPECT_EQ(presets.size(), 1 + std::distance(begin(files), end(files)));
    for (const nlohmann::json& preset : presets) {
        EXPECT_GT(preset["description"].get<std::string>().size(), 20) << preset;
    }
    EXPECT_THAT(shell("barehand presets"), Prints("\ndcs          DCS World."));
}

TEST_F(ConfigCommand, ListGivesEachSettingsDefaultRangeAndUnit) {
    EXPECT_THAT(shell("barehand config list"),
                Prints("\naim.drag_deg = 4  (0 to 90 °)\n    A click becomes"));
}

TEST_F(ConfigCommand, AFileIsCheckedOnTopOfThoseBeneathItButNotBlamedForThem) {
    const std::string shared = ".config/barehand/config.json";
    write(shared, R"({"gestures": {"mine": {"gesture": "peace"}}, "filtre": {}})");
    write("game.json", R"({"bindings": {"menu": "mine"}})");
    EXPECT_THAT(shell("barehand config check game.json"), Prints("game.json: ok"));
    EXPECT_EQ(shell("barehand run --config game.json -- true").code, 0);
    EXPECT_THAT(shell("barehand config check " + shared), Prints("with 1 warning"));
    write(shared, "{,}");
    EXPECT_THAT(shell("barehand config check dcs"), Prints("dcs: ok"));
    EXPECT_THAT(shell("barehand config check " + shared), Fails(3, "config.json"));
}

TEST_F(ConfigCommand, ShowGivesTheBuiltInSettingsOfAnAppOrEngineBeneathTheUsersFiles) {
    const auto points = testing::Contains("both grip.source=\"pointer\" built-in openvr");
    EXPECT_THAT(changes("--app OpenComposite_Game"), points);
    EXPECT_THAT(changes("--app Game --engine XRizer"), points);
    EXPECT_THAT(changes("--app Game"), testing::IsEmpty());
    write(".config/barehand/config.json", R"({"grip": {"source": "palm"}})");
    EXPECT_THAT(changes("--engine XRizer"), testing::Contains("both grip.source=\"palm\" config.json"));
}

TEST_F(ConfigCommand, DoctorAndAReplayKnowTheBuiltInSettingsThatAnEngineHad) {
    platform::set_variable("BAREHAND_ENABLE", "1");
    platform::set_variable("BAREHAND_RECORD", path("live.jsonl").string());
    shell("barehand install");
    Pose live_grip;
    {
        app::App game("Game", XR_API_VERSION_1_0, {}, "XRizer");
        game.start_session();
        app::TouchObserver observer(game);
        one_pinch().play([&](const trace::Frame& frame) {
            live_grip = observer.observe(frame).hands[kRight].controller.grip.value_or(Pose{});
        });
    }
    platform::unset_variable("BAREHAND_RECORD");
    EXPECT_THAT(read_file(platform::log_path()),
                testing::HasSubstr("settings from: preset default, built-in openvr"));
    EXPECT_THAT(shell("barehand doctor --json").out, testing::HasSubstr("preset default, built-in openvr"));
    const auto grip = json_from("barehand replay live.jsonl --out seen.jsonl >&2 && tail -n 1 seen.jsonl")
                          .at("right")
                          .at("controller")
                          .at("grip")
                          .get<std::vector<float>>();
    EXPECT_LT(Quat(&grip.at(3)).normalized().angularDistance(live_grip.orientation), from_degrees(1));
}

TEST_F(ConfigCommand, ShowGivesEachSettingsLastSourceForEachHand) {
    write(".config/barehand/config.json",
          R"({"aim": {"source": "head"}, "left": {"aim": {"source": "wrist"}, "emulate": false},
              "bindings": {"secondary": null, "primary": null}, "gestures": {"pinch": {"hold_ms": 5}}})");
    write(".config/barehand/base.json", R"({"gestures": {"pinch": {"gesture": "peace"}}})");
    write(
        ".config/barehand/apps/game.json",
        R"({"extends": "../base.json", "aim": {"source": "finger"}, "bindings": {"primary": {"gesture": "point"}}})");
    EXPECT_THAT(
        changes(),
        ElementsAre("left aim.source=\"wrist\" config.json", "right aim.source=\"head\" config.json",
                    "both bindings.primary=null config.json", "both bindings.secondary=null config.json",
                    "left emulate=false config.json", "both gestures.pinch.hold_ms=5 config.json"));
    EXPECT_THAT(changes("--app game"),
                ElementsAre("both aim.source=\"finger\" game.json",
                            "both bindings.primary.gesture=\"point\" game.json",
                            "both bindings.secondary=null config.json", "left emulate=false config.json",
                            "both gestures.pinch.gesture=\"peace\" base.json",
                            "both gestures.pinch.hold_ms=5 config.json"));
    const std::string text = shell("barehand config show --app game").out;
    EXPECT_THAT(text, testing::ContainsRegex("\nleft.bindings.menu = .\"wrist_tap\".* +// preset default\n"));
    EXPECT_THAT(text, testing::Not(HasSubstr("gestures.pinch.distance")));
}

TEST_F(ConfigCommand, ShowLeavesOutABadFileAsTheLayerDoes) {
    write(".config/barehand/config.json", R"({"aim": {"source": "head", "drag_deg": 91}})");
    EXPECT_THAT(shell("barehand config show"), Fails(3, "aim.drag_deg"));
    EXPECT_THAT(changes(), testing::IsEmpty());
    EXPECT_THAT(shell("BAREHAND_CONFIG=filter-only barehand config show").out,
                HasSubstr("// preset filter-only"));
}

TEST_F(ConfigCommand, NamesFromFilesStayText) {
    write(".config/barehand/config.json", R"({"gestures": {"a\u001b[2Jb": {"gesture": "peace"}}})");
    EXPECT_THAT(shell("barehand config show"), Prints("gestures.a\\x1b[2Jb.gesture"));
}

TEST_F(Command, EveryCommandHasHelpWithAnExampleAndASectionInTheManual) {
    std::istringstream names(
        shell(R"(barehand --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z][a-z]*\) .*/\1/p'
                                      echo config check; echo config show)")
            .out);
    const std::string manual = read_file(source_dir() / "docs/reference/commands.md");
    int count = 0;
    for (std::string name; std::getline(names, name); ++count) {
        EXPECT_THAT(shell("barehand " + name + " --help"), Prints("\n  barehand " + name));
        EXPECT_THAT(manual, HasSubstr("    barehand " + name));
    }
    EXPECT_GE(count, 11);
}

TEST_F(Command, AWrongCommandLineGetsOneLineThatPointsToHelp) {
    EXPECT_THAT(shell("barehand docter"), Fails(2, "(the nearest is \"doctor\"); see barehand --help\n"));
    EXPECT_THAT(shell("barehand config shw"),
                Fails(2, "(the nearest is \"show\"); see barehand config --help"));
    EXPECT_THAT(shell("barehand config"), Fails(2, "see barehand config --help"));
    EXPECT_THAT(shell("barehand config show --jsn"), Fails(2, "--jsn; see barehand config show --help"));
}

TEST_F(Command, FailsIfItsOutputIsLost) {
    EXPECT_THAT(shell("barehand config show >/dev/full"), Fails(4, "standard output"));
    EXPECT_THAT(shell("barehand --version >/dev/full"), Fails(4, "standard output"));
}

}  // namespace
}  // namespace barehand::test
