// Every recorded clip, scored against the taps and fists that label_in_hindsight() finds in it.
#include "recordings/hindsight.h"
#include "recordings/recordings.h"
#include "support/core.h"

namespace barehand::test {
namespace {

using testing::IsEmpty;

std::vector<std::filesystem::path> motion_clips_in(std::initializer_list<std::filesystem::path> folders) {
    std::vector<std::filesystem::path> clips;
    for (const std::filesystem::path& folder : folders) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (entry.path().extension() == ".jsonl" &&
                !entry.path().parent_path().filename().string().starts_with("static-")) {
                clips.push_back(entry.path());
            }
        }
    }
    return clips;
}

TEST_F(Recordings, PlainTapsAndFistsArriveOnceAndNothingElseIsPressed) {
    score::Score taps;
    std::size_t fists = 0;
    for (const std::filesystem::path& clip : motion_clips_in({shared_traces(), more_traces()})) {
        std::vector<trace::Frame> frames = read_frames(clip);
        label_in_hindsight(frames);
        const score::Score score = score_of(frames);
        EXPECT_THAT(score.extras, IsEmpty()) << clip;
        for (const score::Span& miss : score.misses) {
            EXPECT_EQ(miss.name, "trigger") << clip << ": " << testing::PrintToString(miss);
            taps.misses.push_back(miss);
        }
        for (const score::Hit& hit : score.hits) {
            fists += hit.meant.name == "squeeze" ? 1 : 0;
            if (hit.meant.name == "trigger") {
                taps.hits.push_back(hit);
            }
        }
    }
    ASSERT_GE(taps.hits.size(), 150);
    EXPECT_GE(fists, 50);
    EXPECT_LE(50 * taps.misses.size(), taps.hits.size()) << testing::PrintToString(taps.misses);
    EXPECT_LE(taps.delay_s(0.9), 0.02);
    std::cout << taps.hits.size() << " taps hit and " << taps.misses.size() << " missed, 90% within "
              << 1000 * taps.delay_s(0.9) << " ms; " << fists << " fists\n";
}

TEST_F(Recordings, TapsArriveOnceWhenTheTrackerMissesOneFrameInTen) {
    std::size_t hits = 0;
    std::size_t faults = 0;
    for (const std::filesystem::path& clip : motion_clips_in({more_traces() / "ultraleap-habets"})) {
        std::vector<trace::Frame> frames = read_frames(clip);
        label_in_hindsight(frames);
        for (std::size_t index = 9; index < frames.size(); index += 10) {
            for (trace::Hand& hand : frames[index].hands) {
                hand.active = hand.tracked = false;
            }
        }
        const score::Score score = score_of(frames);
        hits += score.hits.size();
        faults += score.misses.size() + score.extras.size();
    }
    ASSERT_GE(hits, 150);
    EXPECT_LE(40 * faults, hits);
}

}  // namespace
}  // namespace barehand::test
