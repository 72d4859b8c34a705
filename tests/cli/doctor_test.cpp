#include "cli/user_home.h"
#include "platform/system.h"
#include "support/test_app.h"

namespace barehand::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Doctor : public UserHome {
protected:
    /// A line for each finding: "problem layer-disabled: TEXT ADVICE". The test fails if a finding lacks its
    /// advice or its place in the manual, or if the exit code disagrees.
    std::string findings(const std::string& variables = "", const std::string& command = "barehand") {
        const Outcome outcome = shell(variables + " " + command + " doctor --json");
        const nlohmann::json report = nlohmann::json::parse(outcome.out);
        const std::string manual = read_file(source_dir() / "docs/guide/troubleshooting.md");
        std::string lines;
        for (const nlohmann::json& finding : report["findings"]) {
            const auto text = [&](const char* key) { return finding[key].get<std::string>(); };
            EXPECT_EQ(text("advice").empty(), text("status") == "ok") << finding;
            EXPECT_THAT(manual, HasSubstr("`" + text("id") + "`"));
            lines += "\n" + text("status") + " " + text("id") + ": " + text("text") + " " + text("advice");
        }
        EXPECT_EQ(outcome.code, lines.find("\nproblem") == std::string::npos ? 0 : 1);
        return lines;
    }

    /// Its library is a file that the loader skips.
    void add_layer(const std::string& folder, const std::string& name, const std::string& more = "") {
        write("stand-in.so", "");
        write(folder + name + ".json", R"({"file_format_version": "1.0.0", "api_layer": {"name": ")" + name +
                                           R"(", "library_path": ")" + path("stand-in.so").string() +
                                           R"(", "api_version": "1.0", "implementation_version": "1", )" +
                                           more + R"("disable_environment": "NO_OTHER"}})");
    }
};

TEST_F(Doctor, FindsNothingWrongWithAWorkingSetUpAndLeavesNoMarkOfItsOwn) {
    shell("barehand install && barehand enable game --preset seated");
    play("game");
    const std::string report = findings();
    EXPECT_THAT(report,
                AllOf(Not(HasSubstr("\nproblem")), Not(HasSubstr("\nwarning")), Not(HasSubstr("\nnote"))));
    for (const char* expected : {"replay_runtime.json", "ok hands-tracked", "ok layer-found",
                                 "Enabled in: game", "switches/game.json", "\"game\" (cli_tests)",
                                 "It suggested /interaction_profiles/oculus/touch_controller",
                                 "It got the bare right hand as oculus/touch_controller"}) {
        EXPECT_THAT(report, HasSubstr(expected));
    }
    EXPECT_EQ(findings(), report);
}

TEST_F(Doctor, NoticesFilesThatAreNotReadForTheirNameOrTheirLink) {
    for (const std::string name : {"config.json.txt", "Config.json", "config.json.json", "config",
                                   "apps/game.json.txt", "apps/game"}) {
        write(".config/barehand/" + name, "{}");
        EXPECT_THAT(
            findings(),
            HasSubstr("warning config-name: " + path(".config/barehand/" + name).string() + " is not read"));
    }
    shell(
        "cd .config/barehand && rm -r * && mkdir apps && touch config.json~ config.json.bak "
        "apps/.game.json.swp");
    write(".config/barehand/base.json", "{}");
    write(".config/barehand/apps/game.json", R"({"extends": "../base.json"})");
    EXPECT_THAT(findings(), AllOf(Not(HasSubstr("config-name")), Not(HasSubstr("config-unread"))));
    write(".config/barehand/game.json", "{}");
    EXPECT_THAT(findings(), HasSubstr("barehand/game.json is read by no app"));
    for (const std::string name : {"config.json", "apps/unplayed.json", "switches"}) {
        shell("ln -s gone.json .config/barehand/" + name);
        EXPECT_THAT(findings(), HasSubstr(name + ": is a link to gone.json, which does not exist"));
    }
}

TEST_F(Doctor, ShowsAnErrorAndThatTheLastGoodSettingsStand) {
    write(".config/barehand/config.json", R"({"joints": "raw"})");
    play_opted_in(one_pinch().frames());
    write(".config/barehand/config.json", R"({"joints": "raw",})");
    EXPECT_THAT(findings(),
                testing::ContainsRegex("problem config-error: .*comma.*keeping the last good settings"));
}

TEST_F(Doctor, TellsANewUserWhereToStart) {
    EXPECT_THAT(findings(), AllOf(HasSubstr("note layer-not-installed"), HasSubstr("note apps-none"),
                                  HasSubstr("note app-none")));
    EXPECT_THAT(shell("barehand doctor"), Prints("-> Run `barehand install`"));
}

TEST_F(Doctor, FindsTheActiveRuntimeAsTheLoaderDoes) {
    const std::string unset = "unset XR_RUNTIME_JSON;";
    EXPECT_THAT(findings(unset), HasSubstr("problem runtime-missing: No OpenXR runtime"));
    EXPECT_THAT(findings("XR_RUNTIME_JSON=gone.json"), HasSubstr("gone.json, is missing"));
    shell(R"(mkdir -p etc/openxr/1 && ln -s "$XR_RUNTIME_JSON" etc/openxr/1/active_runtime.json)");
    EXPECT_THAT(findings(unset), HasSubstr("ok runtime-active"));
    write(".config/openxr/1/active_runtime.json", "{}");
    EXPECT_THAT(findings(unset),
                AllOf(HasSubstr("problem runtime-not-running"), HasSubstr(".config/openxr")));
}

TEST_F(Doctor, SaysWhetherHandsAreTracked) {
    EXPECT_THAT(findings("BAREHAND_REPLAY_HABITS=no_hand_tracking"), HasSubstr("problem hands-not-offered"));
    EXPECT_THAT(findings("BAREHAND_REPLAY_HABITS=system_without_hands"),
                HasSubstr("problem hands-not-tracked"));
}

TEST_F(Doctor, FindsALayerThatIsDisabledDoubledOrDamaged) {
    shell("barehand install");
    for (const char* variable : {"BAREHAND_DISABLE=0", "BAREHAND_DISABLE=", "BAREHAND_ENABLE=0"}) {
        EXPECT_THAT(findings(variable), HasSubstr("problem layer-disabled"));
    }
    EXPECT_THAT(findings("", "barehand run -- barehand"), HasSubstr("ok layer-found"));
    unpack("usr");
    EXPECT_THAT(findings(), AllOf(HasSubstr("warning layer-doubled"), HasSubstr("warning layer-other-copy")));
    write("usr/lib/barehand/libbarehand_layer.so", "damaged");
    EXPECT_THAT(findings(), HasSubstr("problem layer-not-loading"));
    shell("barehand enable game && barehand uninstall && rm usr/lib/barehand/*layer.so");
    EXPECT_THAT(findings(),
                AllOf(HasSubstr("problem layer-library-missing"), HasSubstr("problem apps-unreached")));
}

TEST_F(Doctor, ItsAdviceLiftsTheLayerAboveOneThatSuppliesJoints) {
    shell("barehand install");
    add_layer(kPackagesLayers, "XR_APILAYER_ANY_glove",
              R"("instance_extensions": [{"name": "XR_EXT_hand_tracking"}],)");
    add_layer(kPackagesLayers, "XR_APILAYER_ULTRALEAP_hand_tracking");
    EXPECT_THAT(findings(),
                AllOf(HasSubstr("below XR_APILAYER_ANY_glove"), HasSubstr("below XR_APILAYER_ULTRALEAP"),
                      HasSubstr("barehand install --system")));
    EXPECT_THAT(findings("NO_OTHER=1"), Not(HasSubstr("layer-below-joints")));
    shell("barehand install --system");
    EXPECT_THAT(findings(), Not(HasSubstr("layer-below-joints")));
    shell("barehand enable game");
    EXPECT_THAT(findings(), HasSubstr("layer-below-joints: In apps that are on only by `barehand enable`"));
}

TEST_F(Doctor, NamesOtherLayersThatEmulateControllersUnlessTheyAreOff) {
    add_layer(kPackagesLayers, "XR_APILAYER_FREDEMMOTT_HandTrackedCockpitClicking");
    add_layer(kUsersLayers, "XR_APILAYER_MBUCCHIA_toolkit", R"("enable_environment": "TOOLKIT",)");
    EXPECT_THAT(findings(),
                AllOf(HasSubstr("layer-rival: HTCC"), HasSubstr("NO_OTHER=1"), Not(HasSubstr("Toolkit"))));
    EXPECT_THAT(findings("TOOLKIT=1"), HasSubstr("layer-rival: OpenXR Toolkit"));
    EXPECT_THAT(findings("NO_OTHER=1"), Not(HasSubstr("layer-rival")));
}

TEST_F(Doctor, SurvivesBadManifestsAndStatuses) {
    for (const char* text : {"", "[1]", "{\"api_layer\": 3}", "{\"api_layer\": {\"name\": []}}", "\xff"}) {
        write(kUsersLayers + std::string("bad.json"), text);
        write(".local/state/barehand/apps/abc123/status.json", text);
        EXPECT_THAT(findings("XR_RUNTIME_JSON=gone"),
                    AllOf(HasSubstr("warning manifest-bad"), HasSubstr("app-none")));
    }
}

TEST_F(Doctor, ReportsMistakesInTheLastAppsFiles) {
    play_opted_in(one_pinch().frames());
    write(".config/barehand/config.json", R"({"filtre": {}})");
    write(".config/barehand/apps/game.json", "{,}");
    EXPECT_THAT(findings(), AllOf(HasSubstr("warning config-warning"), HasSubstr("problem config-error")));
    EXPECT_THAT(findings("BAREHAND_CONFIG_ONLY=1"), HasSubstr("warning config-only"));
}

TEST_F(Doctor, GivesACommandThatEnablesTheLastAppWhateverItsName) {
    shell("barehand enable another");
    for (const char* name : {"Bob's \"game\" (beta) $(touch oops)", "-x", "Über"}) {
        EXPECT_TRUE(play(name).empty());
        const std::string report = findings();
        ASSERT_THAT(report, HasSubstr("warning app-not-enabled"));
        const std::size_t start = report.rfind("barehand enable ");
        EXPECT_EQ(shell(report.substr(start, report.rfind('`') - start)).code, 0);
        EXPECT_FALSE(play(name).empty()) << name;
    }
    EXPECT_FALSE(std::filesystem::exists(path("oops")));
}

TEST_F(Doctor, SaysHowFarTheLastAppGot) {
    shell("barehand enable game");
    std::ignore = app::App("game", XR_API_VERSION_1_0, {});
    EXPECT_THAT(findings(), HasSubstr("warning app-no-session"));
    app::App("game", XR_API_VERSION_1_0, {}).start_session();
    EXPECT_THAT(findings(), HasSubstr("warning app-no-actions"));
    play("game", {trace::Frame{}});
    EXPECT_THAT(findings(), AllOf(Not(HasSubstr("app-profile")), HasSubstr("warning app-no-hands")));
    {
        app::App game("game", XR_API_VERSION_1_0, {});
        game.start_session();
        XrActionSet set = game.make_set("set");
        game.make_action(set, "unbound", XR_ACTION_TYPE_BOOLEAN_INPUT);
        game.attach({set});
    }
    EXPECT_THAT(findings(), HasSubstr("problem app-no-profile"));

    shell("barehand enable game --preset filter-only");
    play("game");
    EXPECT_THAT(findings(), HasSubstr("note app-not-emulating"));
    platform::set_variable(replay::kQuirksVariable, "system_without_hands");
    play("game");
    EXPECT_THAT(findings(), HasSubstr("problem app-without-hands"));
    shell("barehand disable game");
    play_opted_in(one_pinch().frames());
    EXPECT_THAT(findings(), HasSubstr("warning app-disabled"));
}

TEST_F(Doctor, NamesTheProfileThatARunningAppReallyGotAndWhatReachesNoAction) {
    shell("barehand enable game");
    app::App game("game", XR_API_VERSION_1_0, {});
    game.start_session();
    XrActionSet set = game.make_set("set");
    XrAction grab = game.make_action(set, "grab", XR_ACTION_TYPE_BOOLEAN_INPUT);
    game.suggest(kTouch, {{grab, "squeeze"}});
    game.suggest(kValveIndex, {{grab, "squeeze"}});
    game.attach({set});
    sim::Story story;
    story.right.pick_up(kValveIndex).lose(0.2).switch_off().hold(0.3);
    story.play([&](const trace::Frame& frame) {
        game.next_frame(frame);
        game.sync();
    });
    ASSERT_EQ(game.profile(kRight), kValveIndex);
    shell("timeout 60 sh -c 'until barehand doctor | grep -q \"bare right\"; do sleep 0.1; done'");
    EXPECT_THAT(findings(),
                AllOf(HasSubstr("ok app-profile: It got the bare right hand as valve/index_controller \n"),
                      HasSubstr("right hand: gun_trigger, little_pinch, middle_pinch, middle_tap, "
                                "pinch, ring_pinch "),
                      Not(HasSubstr("left hand"))));
}

TEST_F(Doctor, SaysWhyTheLayerStoodAside) {
    shell("barehand enable game");
    // Without a working folder, the layer cannot make sense of a relative path.
    shell(
        "mkdir gone; cd gone; rmdir ../gone; BAREHAND_RECORD=a.jsonl $BUILD/tests/bin/simulated_game game "
        "left 1");
    EXPECT_THAT(findings(), HasSubstr("problem app-layer-failed: The layer gave up: internal failure"));
    platform::set_variable(replay::kQuirksVariable, "no_hand_tracking");
    play("game");
    EXPECT_THAT(findings(), HasSubstr("problem app-without-hands: In that run the runtime does not offer"));
}

TEST_F(Doctor, ShowsAnErrorInAFileThatOnlyARunningAppWasGiven) {
    shell("barehand enable game");
    write("given.json", "{}");
    platform::set_variable("BAREHAND_CONFIG", path("given.json").string());
    const app::App game("game", XR_API_VERSION_1_0, {});
    platform::unset_variable("BAREHAND_CONFIG");
    write("given.json", "{,}");
    shell("timeout 60 sh -c 'until barehand doctor | grep -q given.json; do sleep 0.1; done'");
    EXPECT_THAT(findings(), HasSubstr("problem config-error: " + path("given.json").string()));
}

TEST_F(Doctor, NeedsNoLog) {
    shell("barehand enable game");
    platform::set_variable("BAREHAND_LOG", "off");
    play("game");
    EXPECT_FALSE(std::filesystem::exists(path(".local/state/barehand/barehand.log")));
    EXPECT_THAT(findings(), HasSubstr("It got the bare right hand as oculus/touch_controller"));
}

TEST_F(Doctor, TellsOfTheGameDespiteProbesAndAppsThatWereNotOptedIn) {
    shell("barehand enable game");
    play("game");
    for (int run = 0; run < 6; ++run) {
        std::ignore = app::App("game", XR_API_VERSION_1_0, {});
        std::ignore = app::App("overlay " + std::to_string(run), XR_API_VERSION_1_0, {});
    }
    EXPECT_THAT(findings(), AllOf(HasSubstr("It got the bare right hand"), HasSubstr("In use for \"game\""),
                                  Not(HasSubstr("app-no-session")), HasSubstr("\"overlay 5\""),
                                  HasSubstr("warning app-not-enabled"), Not(HasSubstr("overlay 4"))));
}

TEST_F(Doctor, SaysThatTheLastAppHadAnotherVersionOfTheLink) {
    play_opted_in(one_pinch().frames());
    shell(R"(sed -i 's/"link_version": 1/"link_version": 99/' .local/state/barehand/apps/*/status.json)");
    EXPECT_THAT(findings(), AllOf(HasSubstr("ok app-name: \"game\""), HasSubstr("note app-other-version"),
                                  HasSubstr("link version 99"), Not(HasSubstr("app-no-session"))));
}

TEST_F(Doctor, UsesColourOnlyOnATerminal) {
    for (const std::string command : {"barehand doctor", "barehand config show", "barehand replay absent"}) {
        const std::string on_terminal = "TERM=xterm script -qc '" + command + "' /dev/null";
        EXPECT_THAT(shell(on_terminal).out, HasSubstr("\x1b["));
        EXPECT_THAT(shell("NO_COLOR=1 " + on_terminal).out, Not(HasSubstr("\x1b")));
        EXPECT_THAT(shell("TERM=xterm " + command + " 2>&1").out, Not(HasSubstr("\x1b")));
    }
}

TEST_F(Doctor, KnowsTheFilesOfTheHeadsetsMenu) {
    write(".config/barehand/menu.json", "{}");
    write(".config/barehand/menu/game.json", "{}");
    write(".config/barehand/stray.json", "{}");
    const std::string report = shell("barehand doctor").out;
    EXPECT_THAT(report, testing::HasSubstr("stray.json is read by no app"));
    EXPECT_THAT(report, testing::Not(testing::ContainsRegex("(menu|game).json is read by no app")));
}

}  // namespace
}  // namespace barehand::test
