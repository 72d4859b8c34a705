#include "cli/command.h"

namespace barehand::test {
namespace {

class RunCommand : public Command {};

TEST_F(Command, ExplainsItself) {
    EXPECT_THAT(shell("barehand --version"), Prints("barehand " BAREHAND_VERSION "\n"));
    for (const std::string command : {"", "run", "replay", "simulate"}) {
        EXPECT_THAT(shell("barehand " + command + " --help"), Prints("\n  barehand " + command));
    }
    EXPECT_THAT(shell("barehand"), Fails(2, "Examples:"));
    EXPECT_THAT(shell("barehand replya"), Fails(2, "replya"));
    EXPECT_THAT(shell("barehand replay"), Fails(2, "TRACE is required"));
}

TEST_F(RunCommand, PassesArgumentsAndTheExitCodeUnchanged) {
    EXPECT_THAT(
        shell(R"(barehand run -- printf '<%s>' --config -- '[a,b]' '' 'a b' '$HOME' replay --help ++)"),
        Prints("<--config><--><[a,b]><><a b><$HOME><replay><--help><++>"));
    EXPECT_EQ(shell("barehand run -- sh -c 'exit 42'").code, 42);
}

TEST_F(RunCommand, TurnsTheLayerOnAndKeepsOtherLayersFindable) {
    const std::string own = std::filesystem::canonical(build_tree().layer_data_dir()).string();
    EXPECT_THAT(shell("barehand run -- printenv BAREHAND_ENABLE"), Prints("1\n"));
    EXPECT_THAT(shell("XDG_DATA_DIRS=/a:/b barehand run -- printenv XDG_DATA_DIRS"),
                Prints(own + ":/a:/b\n"));
    EXPECT_THAT(shell("unset XDG_DATA_DIRS; barehand run -- printenv XDG_DATA_DIRS"),
                Prints(own + ":/usr/local/share:/usr/share\n"));
    EXPECT_THAT(shell("BAREHAND_DISABLE= barehand run -- true"), Fails(0, "the layer stays off"));
}

TEST_F(RunCommand, AsksSteamsContainerForLayersUnlessToldNotTo) {
    const std::string name = "PRESSURE_VESSEL_IMPORT_OPENXR_1_LAYERS";
    EXPECT_THAT(shell("unset " + name + "; barehand run -- printenv " + name), Prints("1\n"));
    EXPECT_THAT(shell(name + "=0 barehand run -- printenv " + name), Prints("0\n"));
}

TEST_F(RunCommand, ChecksTheConfigurationFirstAndNamesItInFull) {
    write("good.json", R"({"version":1})");
    write("bad.json", R"({"version":"one"})");
    EXPECT_THAT(shell("barehand run --config good.json -- printenv BAREHAND_CONFIG"),
                Prints(std::filesystem::canonical(path("good.json")).string()));
    EXPECT_THAT(shell("barehand run --config bad.json -- touch started"), Fails(3, "bad.json"));
    EXPECT_FALSE(std::filesystem::exists(path("started")));
}

TEST_F(RunCommand, SaysWhyAnAppDidNotStart) {
    write("text", "");
    EXPECT_THAT(shell("barehand run -- ./absent"), Fails(127, "cannot start ./absent"));
    EXPECT_THAT(shell("barehand run -- ./text"), Fails(126, "cannot start ./text"));
    EXPECT_THAT(shell("barehand run true"), Fails(2, "put -- before the app"));
    EXPECT_EQ(shell("barehand run --").code, 2);
}

}  // namespace
}  // namespace barehand::test
