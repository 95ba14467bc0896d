// For calibrating. A policy that wants few faults keeps to a few levels, and its frames say nothing of the others. This
// one changes the crowd's size and its mixture of levels again and again, so that each level's cost can be told apart.
#include "scenarios/market/policy.hpp"

namespace lodbench::market {
namespace {

/// Of decisions: how long a mixture lasts, and how many pass before an entity's levels are drawn again.
constexpr std::uint32_t spell = 48;
constexpr std::uint32_t turn = 8;
/// The rest go unposed, as all do in half of the spells. That tells a pose from the update that it is part of, and
/// keeps the survey short.
constexpr float most_posed = 0.3F;

class SurveyPolicy final : public Policy {
 public:
  explicit SurveyPolicy(const Scene& scene) : scene_(scene), is_listed_(scene.entities()) {}

  void decide(const Situation& now, Decision& decision) override {
    for (const lod::Viewer& viewer : now.viewers) {
      now.people.grid().each_object_under(viewer.position.xy(), viewer.range(), [this](std::uint32_t entity) {
        if (std::exchange(is_listed_[entity], 1) == 0) listed_.push_back(entity);
      });
    }
    for (std::size_t place = decisions_ % turn; place < listed_.size(); place += turn) {
      const std::uint32_t entity = listed_[place];
      const Levels levels = draw_levels(entity, now.people.is_person(entity));
      if (levels != now.people.levels(entity)) decision.changes.push_back({entity, levels});
    }
    ++decisions_;
  }

  [[nodiscard]] std::span<const std::uint32_t> active() const override { return listed_; }

 private:
  /// In each spell, most people share a feature's level and the others draw their own.
  [[nodiscard]] Levels draw_levels(std::uint32_t entity, bool is_person) const {
    std::uint32_t spell_counter = 0;
    std::uint32_t own_counter = 0;
    Draws of_spell{decisions_ / spell, ~0U, spell_counter};
    Draws own{decisions_ / spell, entity, own_counter};
    const auto draw = [&]<typename Level>(Level unused) {
      const float shared = of_spell.next();
      return static_cast<Level>((own.next() < 0.8F ? shared : own.next()) * static_cast<float>(index(unused)));
    };
    const float share_of_people = 0.6F * of_spell.next();
    const float share_of_parked = of_spell.next();
    // An entity keeps its place in the queue for existence, so that only a few come and go.
    std::uint32_t lasting_counter = 0;
    if (Draws{~Seed{0}, entity, lasting_counter}.next() >= (is_person ? share_of_people : share_of_parked))
      return absent(is_person);
    Levels levels = scene_.terms.fullest(is_person);
    if (!is_person) return levels;
    levels.locomotion = draw(Locomotion::unused);
    levels.goals = draw(Goals::unused);
    if (own.next() >= 2 * of_spell.next() - 0.5F) levels.rate = Rate::every_8th;
    if (levels.bones == Bones::unused) return levels;
    levels.bones = draw(Bones::unused);
    if (own.next() >= most_posed * (2 * of_spell.next() - 1)) levels.bones = Bones::unused;
    return levels;
  }

  const Scene& scene_;
  std::uint32_t decisions_ = 0;
  /// All that has ever been near a viewer.
  std::vector<std::uint32_t> listed_;
  std::vector<std::uint8_t> is_listed_;
};

}  // namespace

std::unique_ptr<Policy> make_survey_policy(const Scene& scene) {
  return std::make_unique<SurveyPolicy>(scene);
}

}  // namespace lodbench::market
