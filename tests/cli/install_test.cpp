#include "cli/user_home.h"
#include "platform/system.h"

namespace barehand::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Install : public UserHome {
protected:
    static bool works_by_the_variable() {
        platform::set_variable("BAREHAND_ENABLE", "1");
        const bool pressed = !play("game").empty();
        platform::unset_variable("BAREHAND_ENABLE");
        return pressed;
    }
    std::string manifests() { return shell("find . -path '*/implicit.d/*' | sort").out; }
};

class Enable : public Install {};

TEST_F(Install, MakesTheVariableWorkUntilUninstalledAndBothMayBeRepeated) {
    for (const std::string scope : {"", " --user", " --system"}) {
        EXPECT_FALSE(works_by_the_variable());
        EXPECT_THAT(shell("barehand install" + scope),
                    Prints(scope == " --system" ? kSystemsLayers : kUsersLayers));
        const std::string once = manifests();
        EXPECT_EQ(shell("barehand install" + scope).code, 0);
        EXPECT_EQ(manifests(), once);
        EXPECT_TRUE(works_by_the_variable());
        EXPECT_THAT(play("game"), IsEmpty());

        EXPECT_THAT(shell("barehand uninstall" + scope), Prints("Removed"));
        EXPECT_THAT(shell("barehand uninstall" + scope), Prints("Nothing to remove"));
        EXPECT_EQ(manifests(), "");
    }
    EXPECT_EQ(shell("barehand install --user --system").code, 2);
}

TEST_F(Install, TheVariableTakesNoForAnAnswer) {
    shell("barehand install");
    for (const std::string answer : {"0", "false", "No", "OFF"}) {
        platform::set_variable("BAREHAND_ENABLE", answer);
        EXPECT_THAT(play("game"), IsEmpty()) << answer;
    }
}

TEST_F(Install, LeavesAloneWhatItDidNotWrite) {
    const std::string own_name = kUsersLayers + std::string("barehand-installed.json");
    write(own_name, "{}");
    write(kUsersLayers + std::string("other.json"), "{}");
    write(".config/barehand/config.json", "{}");
    const std::string before = manifests();
    EXPECT_THAT(shell("barehand install"), Fails(4, "was not written by this command"));
    EXPECT_THAT(shell("barehand uninstall"), Prints("Nothing to remove"));
    EXPECT_EQ(manifests(), before);
    EXPECT_EQ(read_file(path(own_name)), "{}");

    shell("barehand install --system");
    EXPECT_THAT(shell("barehand uninstall"), Prints("`barehand uninstall --system` removes"));
    EXPECT_TRUE(works_by_the_variable());
    EXPECT_EQ(read_file(path(".config/barehand/config.json")), "{}");
}

TEST_F(Install, AddsNothingToAPackageAndTakesNothingFromIt) {
    unpack("usr");
    const std::string before = manifests();
    EXPECT_THAT(shell("usr/bin/barehand install"), Prints("Already installed"));
    EXPECT_THAT(shell("usr/bin/barehand uninstall"), Prints("Still listed by"));
    EXPECT_EQ(manifests(), before);
    EXPECT_THAT(shell("barehand install"), Fails(0, "another copy"));
}

TEST_F(Install, FollowsAFolderOfAnyNameThatHasMoved) {
    unpack("first");
    shell(R"(first/bin/barehand install && first/bin/barehand enable game && mv first 'Spiele "für" 手\')");
    EXPECT_THAT(shell("Spiele*/bin/barehand doctor").out, HasSubstr("which is missing"));
    EXPECT_THAT(play("game"), IsEmpty());
    EXPECT_THAT(shell("Spiele*/bin/barehand install"), Prints("Installed"));
    EXPECT_THAT(play("game"), Not(IsEmpty()));
    EXPECT_EQ(shell("Spiele*/bin/barehand doctor").code, 0);
}

TEST_F(Install, RenewsManifestsThatNameTheLayerItselfWhichWorkUntilThen) {
    for (const std::string scope : {"", " --system"}) {
        shell("barehand install" + scope);
        shell("barehand enable game" + scope);
        EXPECT_THAT(shell("barehand doctor").out, Not(HasSubstr("another release")));
        shell(R"(find . -path '*/implicit.d/*' | xargs sed -i 's|shim/.*\.so|libbarehand_layer.so|')");
        EXPECT_THAT(play("game"), Not(IsEmpty()));
        EXPECT_THAT(shell("barehand doctor").out,
                    AllOf(HasSubstr("installed.json is from another release"),
                          HasSubstr("apps.json is from another release"), Not(HasSubstr("another copy"))));
        shell("barehand install" + scope);
        EXPECT_THAT(shell("barehand doctor").out, Not(HasSubstr("another release")));
        shell("barehand uninstall" + scope);
    }
}

TEST_F(Install, SaysWhyItCannot) {
    write("etc", "a file where the folder should be");
    EXPECT_THAT(shell("barehand install --system"), Fails(4, "run this with sudo"));
    for (const std::string command : {"enable", "disable"}) {
        EXPECT_THAT(shell("barehand " + command + " game --system"), Fails(4, "run this with sudo"));
    }
    EXPECT_THAT(shell("unset HOME; barehand install"), Fails(4, "no home folder"));
    EXPECT_THAT(shell("unset HOME; barehand enable game"), Fails(4, "no home folder"));
    unpack("broken");
    EXPECT_THAT(shell("rm broken/lib/barehand/*layer.so; broken/bin/barehand install"),
                Fails(4, "is missing"));
}

TEST_F(Enable, ReachesOneAppWithNoVariableAndNoInstall) {
    EXPECT_THAT(shell("barehand enable 'My Game'"), Prints("Enabled My Game"));
    EXPECT_THAT(play("My Game"), ElementsAre("right trigger/value"));
    EXPECT_THAT(play("Another"), IsEmpty());
    EXPECT_FALSE(app::App("Another", XR_API_VERSION_1_0, {}).runtime().is_enabled("XR_EXT_hand_tracking"));
    for (const char* off : {"0", ""}) {
        platform::set_variable("BAREHAND_ENABLE", off);
        EXPECT_THAT(play("My Game"), IsEmpty());
    }
}

TEST_F(Enable, OffersOtherAppsNoExtensionThatTheyWouldNotGet) {
    shell("barehand enable game");
    platform::set_variable(replay::kQuirksVariable, "without:XR_FB_hand_tracking_aim");
    EXPECT_THROW(app::App("Another", XR_API_VERSION_1_0, {"XR_FB_hand_tracking_aim"}), app::CallFailed);
}

TEST_F(Enable, TakesAnExecutableByItsNameOrPath) {
    platform::set_variable("GAME", platform::executable_path().string());
    EXPECT_THAT(shell(R"(barehand enable "$GAME")"), Prints("Enabled " + platform::program_name() + ","));
    EXPECT_THAT(play("Any name"), Not(IsEmpty()));
}

TEST_F(Enable, TakesTheNameFromAPathThatIsNotOnThisMachine) {
    for (const std::string path :
         {"'C:\\Games\\DCS World\\DCS.exe'", "bin/DCS.exe", R"('"C:\x\DCS.exe" ')", "/mnt/games/DCS.exe"}) {
        EXPECT_THAT(shell("barehand enable " + path), Prints("Enabled DCS.exe,"));
    }
    EXPECT_THAT(shell("mkdir -p games/mine && barehand enable games/mine"), Fails(2, "is a folder"));
    EXPECT_THAT(shell("barehand enable games"), Prints("Enabled games,"));
    EXPECT_THAT(shell("barehand enable 223750"), Fails(0, "Steam app ID?"));
}

TEST_F(Enable, MatchesAnAppInAnyLetterCase) {
    shell("barehand enable GAME");
    EXPECT_THAT(play("Game"), Not(IsEmpty()));
    write(".config/barehand/apps/gAME.JSON", R"({"bindings": {"trigger": null, "primary": "pinch"}})");
    EXPECT_THAT(play("Game"), ElementsAre("right a/click"));
    shell("barehand enable other && barehand disable game");
    EXPECT_THAT(play("GAME"), IsEmpty());
    EXPECT_EQ(shell("ls .config/barehand/switches").out, "GAME.json\nother.json\n");
}

TEST_F(Enable, ThatFailsLeavesNoManifestUnlessAnotherAppNeedsIt) {
    const std::string too_long(300, 'a');
    write(".config/barehand/switches", "");
    EXPECT_EQ(shell("barehand enable game").code, 4);
    EXPECT_EQ(manifests(), "");
    shell("rm .config/barehand/switches && barehand enable other");
    EXPECT_EQ(shell("barehand enable " + too_long).code, 4);
    EXPECT_THAT(play("other"), Not(IsEmpty()));
}

TEST_F(Enable, ADamagedSwitchKeepsToItsLastWordAndIsOffWithoutOne) {
    const std::string own = ".config/barehand/switches/game.json";
    for (const std::string damage : {"", "{", "\x01\x02", R"({"enabled": "no"})"}) {
        shell("rm " + own + "; barehand enable other && barehand enable game && barehand disable game");
        write(own, damage);
        EXPECT_THAT(play("game"), IsEmpty()) << damage;
        shell("rm -r .local/state");
        EXPECT_THAT(play("game"), IsEmpty()) << damage;
        EXPECT_THAT(shell("barehand doctor").out, HasSubstr("game.json: ")) << damage;
    }
    shell("rm " + own + " && barehand enable game");
    write(own, "");
    EXPECT_THAT(play("game"), Not(IsEmpty()));
}

TEST_F(Enable, CombinesPresetsBeneathTheUsersOwnFile) {
    write(".config/barehand/config.json", R"({"filter": {"smoothing": {"strength": 6}}})");
    EXPECT_THAT(shell("barehand enable --preset dcs --preset tremor DCS.exe"),
                Prints("the presets dcs, tremor"));
    EXPECT_THAT(
        shell("barehand config show --app dcs.exe").out,
        AllOf(HasSubstr("strength = 6 "), HasSubstr("tremor_cutoff_hz = 1 "), HasSubstr("one_hand = true")));
}

TEST_F(Enable, KeepsItsSoundsUntilToldOtherwiseAndSaysIfTheMenuWins) {
    shell("barehand enable game --sound && barehand enable game");
    EXPECT_THAT(shell("barehand config show --app game").out, HasSubstr("sounds = true"));
    shell("barehand enable game --no-sound");
    EXPECT_THAT(shell("barehand config show --app game").out, HasSubstr("sounds = false"));
    write(".config/barehand/menu/game.json", R"({"sounds": false})");
    EXPECT_THAT(shell("barehand enable game --sound").err, HasSubstr("the headset's menu wins"));
}

TEST_F(Enable, KeepsItsPresetUntilGivenAnother) {
    shell("barehand enable game --preset dcs");
    EXPECT_THAT(shell("barehand disable game && barehand enable game"), Prints("with the preset dcs"));
    shell("barehand enable game --preset filter-only");
    EXPECT_THAT(play("game"), IsEmpty());
    shell("barehand enable game --preset default");
    EXPECT_THAT(play("game"), Not(IsEmpty()));
    EXPECT_THAT(shell("barehand enable game --preset dsc"), Fails(2, "is not a preset (default, dcs"));
    EXPECT_THAT(shell("barehand enable ''"), Fails(2, "name is empty"));
}

TEST_F(Enable, DisableWinsOverTheVariableAndTheLastOneUnloadsTheLayer) {
    shell("barehand install && barehand enable game && barehand enable other && barehand disable game");
    EXPECT_FALSE(works_by_the_variable());
    EXPECT_THAT(play("other"), Not(IsEmpty()));
    shell("barehand disable other");
    EXPECT_THAT(manifests(), Not(HasSubstr("enabled-apps")));
    shell("barehand enable other && barehand uninstall");
    EXPECT_EQ(manifests(), "");
}

TEST_F(Enable, ForTheSystemReachesAUserWhoDidNotGiveTheCommandAndWhoseOwnWordWins) {
    EXPECT_THAT(shell("umask 077; HOME=$HOME/admin barehand enable game --system"), Prints("for every user"));
    EXPECT_EQ(shell("find etc ! -perm -o=r").out, "");
    EXPECT_THAT(play("game"), Not(IsEmpty()));
    EXPECT_THAT(play("Another"), IsEmpty());
    EXPECT_THAT(shell("barehand doctor"), Prints("Enabled in: game"));

    shell("barehand disable game");
    EXPECT_THAT(play("game"), IsEmpty());
    EXPECT_THAT(shell("barehand doctor").out, Not(HasSubstr("Enabled in")));
    EXPECT_THAT(shell("barehand enable game --system"), Fails(0, "switches/game.json wins"));
    shell("barehand enable game && barehand disable game --system");
    EXPECT_THAT(play("game"), Not(IsEmpty()));
    EXPECT_THAT(manifests(), Not(HasSubstr(kSystemsLayers)));
}

TEST_F(Enable, ForTheSystemIsUndoneAndRestoredOnlyForTheSystem) {
    shell("barehand enable game --system");
    EXPECT_THAT(shell("barehand uninstall"), Prints("`barehand uninstall --system` removes"));
    EXPECT_THAT(play("game"), Not(IsEmpty()));
    shell("barehand uninstall --system");
    EXPECT_EQ(manifests(), "");
    EXPECT_THAT(shell("barehand doctor").out, HasSubstr("Run `barehand install --system`"));
    shell("barehand install --system");
    EXPECT_THAT(play("game"), Not(IsEmpty()));
}

TEST_F(Enable, ForTheSystemPutsTheLayerAboveOneThatSuppliesJoints) {
    write(kPackagesLayers + std::string("ultraleap.json"),
          R"({"file_format_version": "1.0.0", "api_layer": {"name": "XR_APILAYER_ULTRALEAP_hand_tracking",
              "api_version": "1.0", "implementation_version": "1", "disable_environment": "NO_OTHER",
              "library_path": ")" LAYER_BELOW R"("}})");
    platform::set_variable("LAYER_BELOW_LOG", path("lists").string());
    const auto log_after = [&](const std::string& command) {
        shell(command);
        play("game");
        return read_file(path(".local/state/barehand/barehand.log"));
    };
    EXPECT_THAT(log_after("barehand enable game"), HasSubstr("layers below: none"));
    EXPECT_THAT(shell("barehand doctor").out, HasSubstr("Run `barehand enable APP --system` with sudo"));
    EXPECT_THAT(log_after("barehand enable game --system"), HasSubstr("layers below: XR_APILAYER_ULTRALEAP"));
    EXPECT_THAT(shell("barehand doctor").out, Not(HasSubstr("is below")));
}

TEST_F(Enable, NeverRewritesWhatTheUserTyped) {
    const std::string typed = "// mine\n{\"enabled\": false}";
    write(".config/barehand/apps/game.json", typed);
    EXPECT_THAT(shell("barehand enable game"), Fails(0, "apps/game.json wins"));
    EXPECT_EQ(read_file(path(".config/barehand/apps/game.json")), typed);

    const std::string own = ".config/barehand/switches/game.json";
    EXPECT_EQ(shell(R"(sed -i 's/$/\r/; 1s/^/\xef\xbb\xbf/' )" + own + " && barehand disable game").code, 0);
    const std::string edited = read_file(path(own)) + "// a note\n";
    write(own, edited);
    EXPECT_THAT(shell("barehand enable game"), Fails(4, "left as it is"));
    EXPECT_EQ(read_file(path(own)), edited);
}

TEST_F(Enable, ANameCannotLeadOutOfTheFolder) {
    shell("barehand enable AC/DC:VR");
    EXPECT_THAT(shell("find . -name '*DC*'"), Prints("./.config/barehand/switches/AC_DC_VR.json\n"));
    EXPECT_THAT(play("AC/DC:VR"), Not(IsEmpty()));
    shell("echo {} >.config/a.json");
    EXPECT_THAT(play("../../a"), IsEmpty());
}

}  // namespace
}  // namespace barehand::test
