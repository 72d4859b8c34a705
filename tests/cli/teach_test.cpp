#include <iostream>

#include "cli/user_home.h"
#include "platform/system.h"
#include "trace/reader.h"

namespace barehand::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Teach : public UserHome {
protected:
    static constexpr const char* kTaught = ".config/barehand/taught.json";

    /// The index and little fingers out.
    static sim::Shape horns() {
        sim::Shape shape = sim::point();
        shape.col(kLittle) = sim::flat().col(kLittle);
        return shape;
    }

    /// One hand makes the shape from 0.7 s to 2.7 s, in 3.3 s, while the other rests.
    static sim::Story showing(const sim::Shape& shape, Side side,
                              const sim::Setup& setup = {.rate_hz = 30, .noise_mm = 1}) {
        sim::Story story(setup);
        story.hand(side).hold(0.5).shape(shape, 0.2).hold(2).shape(sim::relaxed(), 0.2).hold(0.4);
        story.hand(other(side)).hold(1);
        return story;
    }
};

TEST_F(Teach, APoseWorksOnTheOtherHandAtAnotherSizeAndAngleAndNoOtherShapeFiresIt) {
    write("horns.jsonl", showing(horns(), kLeft));
    const Outcome taught = shell("barehand teach horns horns.jsonl");
    EXPECT_THAT(taught, Prints("from the left hand"));
    EXPECT_EQ(taught.err, "");
    write(".config/barehand/config.json",
          R"({"bindings": {"secondary": "horns", "squeeze": null, "trigger": null}})");
    EXPECT_THAT(shell("barehand config check .config/barehand/config.json"), Prints(": ok"));

    sim::Story story = showing(horns(), kRight, {.noise_mm = 1, .hand_scale = 0.8F, .seed = 2});
    story.right.at(0).turn_to(sim::palm_forward());
    EXPECT_THAT(play_opted_in(story.frames()), ElementsAre("right b/click"));
    for (const sim::Shape& shape :
         {sim::flat(), sim::fist(), sim::point(), sim::peace(), sim::thumbs_up(), sim::pinch()}) {
        EXPECT_THAT(play_opted_in(showing(shape, kRight).frames()), IsEmpty());
    }
}

TEST_F(Teach, TakesTheSpanAndHandGivenAndRefusesToGuessAmongPoses) {
    sim::Story story({.rate_hz = 30, .noise_mm = 1});
    story.right.shape(horns()).hold(1).shape(sim::fist()).hold(1).shape(sim::flat()).hold(1);
    write("three.jsonl", story);
    EXPECT_THAT(shell("barehand teach sign three.jsonl"), Fails(3, "--from and --to"));
    EXPECT_THAT(shell("barehand teach sign three.jsonl --hand left"), Fails(3, "no left hand is tracked"));
    EXPECT_THAT(shell("barehand teach sign three.jsonl --from 9"), Fails(3, "ends at 3.0 s"));
    EXPECT_FALSE(std::filesystem::exists(path(kTaught)));
    EXPECT_THAT(shell("barehand teach sign three.jsonl --from 0.8 --to 2.2"), Prints("from 1.0 s to 2.0 s"));
}

TEST_F(Teach, LeavesOutSamplesThatWereNotMeasured) {
    sim::Story story = showing(horns(), kRight);
    const auto spoil = [&](const sim::HandActor::Edit& change) {
        story.right.shape(sim::fist()).edit(4, change);
    };
    spoil([](trace::Hand& hand) { hand.tracked = false; });
    spoil([](trace::Hand& hand) { hand.data_source = trace::DataSource::kController; });
    spoil([](trace::Hand& hand) { hand.joints[kIndexTip].pose.position.x() = std::nanf(""); });
    spoil([](trace::Hand& hand) { hand.joints = {}; });
    write("gaps.jsonl", story);
    const nlohmann::json result = json_from("barehand teach horns gaps.jsonl --hand right --json");
    EXPECT_NEAR(result["to_s"].get<double>(), 2.7, 0.1);
    EXPECT_THAT(shell(std::string("barehand config check ") + kTaught), Prints(": ok"));
}

TEST_F(Teach, WarnsOfWhatElseThePoseWouldBeTakenFor) {
    write("horns.jsonl", showing(horns(), kLeft));
    write("fist.jsonl", showing(sim::fist(), kLeft));
    write("rest.jsonl", showing(sim::relaxed(), kLeft));
    shell("barehand teach horns horns.jsonl");
    EXPECT_EQ(shell("barehand teach horns horns.jsonl").err, "");
    EXPECT_THAT(shell("barehand teach bull horns.jsonl"), Fails(0, "from \"horns\""));
    EXPECT_EQ(json_from("barehand teach rock fist.jsonl --json")["collides_with"], nlohmann::json({"fist"}));
    EXPECT_THAT(shell("barehand teach idle rest.jsonl"), Fails(0, "relaxed hand"));
    EXPECT_EQ(read_file(path(kTaught)).find("\"fist\""), std::string::npos);
    EXPECT_THAT(shell("barehand config show | grep -c template"), Prints("4\n"));
}

TEST_F(Teach, NeverRewritesWhatTheUserTyped) {
    write("horns.jsonl", showing(horns(), kLeft));
    for (const std::string name : {"mine.json", kTaught}) {
        write(name, "{} // mine");
        EXPECT_THAT(shell("barehand teach horns horns.jsonl --out " + name), Fails(4, "left as it is"));
        EXPECT_THAT(shell("barehand calibrate horns.jsonl --out " + name), Fails(4, "left as it is"));
        EXPECT_EQ(read_file(path(name)), "{} // mine");
    }
    EXPECT_THAT(shell("barehand teach horns horns.jsonl --out horns.jsonl"), Fails(4, "horns.jsonl"));
    EXPECT_THAT(shell("barehand teach horns horns.jsonl --out new/own.json && ls -A new"),
                Prints("}\nown.json\n"));
}

TEST_F(Teach, AFailedWriteKeepsWhatWasTaughtBefore) {
    write("horns.jsonl", showing(horns(), kLeft));
    shell("barehand teach horns horns.jsonl");
    const std::string before = read_file(path(kTaught));
    EXPECT_THAT(shell("trap '' XFSZ; ulimit -f 1; barehand teach bull horns.jsonl"),
                Fails(4, "cannot be written"));
    EXPECT_EQ(read_file(path(kTaught)), before);
    EXPECT_THAT(shell("ls -A .config/barehand").out, "taught.json\n");
}

TEST_F(Teach, FourAtOnceAllSurvive) {
    write("horns.jsonl", showing(horns(), kLeft));
    // Each has read the settings by the time that it opens its pipe, and none ends before all have.
    EXPECT_THAT(shell(R"(for n in 3 4 5 6; do mkfifo $n; barehand teach sign$n $n >/dev/null & done
                         exec 3>3 4>4 5>5 6>6
                         for n in 3 4 5 6; do cat horns.jsonl >$n; done
                         exec 3>&- 4>&- 5>&- 6>&-; wait; barehand config show | grep -c template)"),
                Prints("4\n"));
}

TEST_F(Teach, RefusesBadArguments) {
    write("horns.jsonl", showing(horns(), kLeft));
    for (const auto& [arguments, cause] : {std::pair{"fist", "already a gesture"},
                                           {"''", "name is 1 to"},
                                           {"\"$(printf '\\377')\"", "name is 1 to"},
                                           {"a\u009b", "name is 1 to"},
                                           {"a --within 0", "--within"},
                                           {"a --within nan", "--within"},
                                           {"a --from 2 --to 1", "--from"},
                                           {"a --hand both", "--hand"},
                                           {"a --out -", "--out"}}) {
        EXPECT_THAT(shell(std::string("barehand teach ") + arguments + " horns.jsonl"), Fails(2, cause));
    }
    EXPECT_THAT(shell("barehand teach a absent.jsonl"), Fails(3, "absent.jsonl"));
    EXPECT_THAT(shell("barehand teach 'Hörner 🤘' horns.jsonl && barehand config show"),
                Prints("gestures.Hörner 🤘.template"));
}

/// The recorded poses are given from the wrist, and a hand at the origin counts as lost.
trace::Frame held_out(trace::Frame frame) {
    for (Joint& joint : frame.hands[kRight].joints) {
        joint.pose.position += Vec3(0.2F, 1.3F, -0.3F);
    }
    return frame;
}

TEST_F(Teach, AslDigitsTaughtFromLeftHandsAreToldApartOnRightHands) {
    const std::filesystem::path poses = shared_traces() / "static-quest-handyjs/poses.jsonl";
    if (!std::filesystem::exists(poses)) {
        GTEST_SKIP() << "there is no " << poses;
    }
    platform::set_variable("POSES", poses.string());
    std::vector<trace::Frame> right_hands;
    trace::Reader reader(poses);
    while (const std::optional<trace::Frame> frame = reader.next()) {
        const Side side = frame->hands[kLeft].active ? kLeft : kRight;
        const std::string label = frame->hands[side].label.substr(0, frame->hands[side].label.find('|'));
        if (label.size() != 5 || label < "asl 1" || label > "asl 9") {
            continue;
        }
        const std::string at = std::to_string(trace::to_seconds(frame->t));
        if (side == kLeft) {
            platform::set_variable("DIGIT", label.substr(4));
            platform::set_variable("AT", at);
            ASSERT_EQ(shell(R"(barehand teach $DIGIT "$POSES" --from $AT --to $AT)").code, 0);
        } else {
            right_hands.push_back(held_out(*frame));
        }
    }
    ASSERT_EQ(right_hands.size(), 9);

    // Each digit in turn works B, with all nine competing.
    int right = 0;
    int wrong = 0;
    for (int bound = 1; bound <= 9; ++bound) {
        write(".config/barehand/config.json",
              R"({"bindings": {"secondary": ")" + std::to_string(bound) + "\"}}");
        for (int shown = 1; shown <= 9; ++shown) {
            // A shape counts only if it is seen to be made, so the hand starts as a fist.
            std::vector<trace::Frame> held(30, right_hands[shown - 1]);
            Joints& joints = held[0].hands[kRight].joints;
            joints = sim::joints_of(sim::fist(), kRight, joints[kWrist].pose);
            std::fill_n(held.begin() + 1, 9, held[0]);
            for (std::size_t index = 0; index < held.size(); ++index) {
                held[index].t = std::chrono::milliseconds(40 * index);
            }
            const Presses presses = play_opted_in(held);
            if (std::count(presses.begin(), presses.end(), "right b/click") > 0) {
                ++(shown == bound ? right : wrong);
                std::cout << "shown " << shown << ", taken for " << bound << '\n';
            }
        }
    }
    std::cout << right << " of 9 recognised, " << wrong << " of 72 wrong pairs fired\n";
    EXPECT_EQ(right, 9);
    EXPECT_EQ(wrong, 0);
}

}  // namespace
}  // namespace barehand::test
