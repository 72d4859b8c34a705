#include <memory>

#include "tools/cli/common/commands.h"
#include "tools/cli/common/failure.h"
#include "tools/cli/common/output_file.h"
#include "tools/simulator/default_map_story.h"
#include "tools/simulator/story.h"
#include "trace/reader.h"

namespace barehand::cli {
namespace {

struct SimulateOptions {
    std::string out{kStandardOutput};
    std::uint32_t seed = 1;
    bool default_map = false;
    bool force = false;
};

constexpr const char* kSimulatorsNote = "The labels come from the simulator's script.";

/// Whether this command wrote the file. The "simulated" flag is not enough: other programs set it too, and a
/// replay copies its input's notes.
bool is_simulate_output(const std::filesystem::path& file) {
    std::optional<trace::Header> header = trace::header_of(file);
    return header && header->simulated && header->notes["notes"] == kSimulatorsNote &&
           !header->notes.contains(trace::kReplayedNote);
}

constexpr OutputKind kSimulateKind{"output of barehand simulate", is_simulate_output};

void pinch_and_let_go(sim::HandActor& hand, Finger finger, double held_s, const std::string& label) {
    hand.label(label).shape(sim::pinch(finger), 0.15).hold(held_s).shape(sim::relaxed(), 0.15).label("");
}

sim::Story demo_story(std::uint32_t seed) {
    sim::Story story({.noise_mm = 0.6F, .seed = seed});
    sim::HandActor& left = story.left;
    sim::HandActor& right = story.right;
    story.head.hold(4)
        .turn_to(sim::yaw_pitch_roll(-8, -15), 1)
        .hold(3)
        .turn_to(sim::yaw_pitch_roll(5, -5), 1);

    pinch_and_let_go(right.hold(1.5), kIndex, 0.4, "pinch");
    pinch_and_let_go(left.at(right.now() + 0.6), kIndex, 0.4, "pinch");

    right.at(left.now() + 0.3)
        .move_by({0.08F, -0.1F, -0.1F}, 0.6)
        .meanwhile()
        .turn_to(sim::palm_inward(), 0.6);
    right.hold(0.3).label("fist").shape(sim::fist(), 0.2).hold(0.5);
    right.move_by({-0.12F, 0.15F, 0}, 1.2).meanwhile().hold(0.5).hold(0.4);
    const double fist_ends_s = right.now();
    right.at(fist_ends_s - 1.1).lose(0.25).at(fist_ends_s);
    right.shape(sim::relaxed(), 0.2).label("").turn_to(sim::at_ease(), 0.5);

    left.at(right.now() + 0.3).label("stick").shape(sim::pinch(kMiddle), 0.15).hold(0.4);
    left.move_by({0.08F, 0, 0}, 0.5).hold(0.8).shape(sim::relaxed(), 0.15).label("").hold(0.3);
    left.move_by({-0.08F, 0, 0}, 0.6);

    pinch_and_let_go(right.at(left.now() + 0.3), kRing, 0.6, "ring pinch");
    right.hold(15 - right.now());
    return story;
}

void simulate(const SimulateOptions& options) {
    platform::catch_interrupts();
    OutputFile output(options.out, kSimulateKind, options.force);
    (options.default_map ? sim::default_map_story : demo_story)(options.seed)
        .write(output.stream(), {.notes = {{"notes", kSimulatorsNote}}});
    throw_if_interrupted();
    output.finish();
}

}  // namespace

void add_simulate_command(CLI::App& program) {
    const auto options = std::make_shared<SimulateOptions>();
    CLI::App& command = *program.add_subcommand(
        "simulate", "Write a 15 s trace of simulated hands that try each main gesture");
    command.add_option("--out", options->out, "The file to write; the default is standard output")
        ->type_name("FILE");
    command.add_flag("--force", options->force, "Replace FILE even if this command did not write it")
        ->needs("--out");
    command.add_option("--seed", options->seed, "The random seed for the tracking noise")
        ->type_name("NUMBER")
        ->capture_default_str();
    command.add_flag("--default-map", options->default_map,
                     "Simulate every gesture of the default map instead");
    command.footer(R"(Example:
  barehand simulate --out demo.jsonl && barehand replay demo.jsonl)");
    command.callback([options] { simulate(*options); });
}

}  // namespace barehand::cli
