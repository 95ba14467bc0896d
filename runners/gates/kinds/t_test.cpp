// A plain t-test, which fails on any difference that it can detect. docs/verdicts.md says why a margin is better.
#include "core/support/text/numbers.hpp"
#include "runners/gates/kinds.hpp"
#include "runners/gates/measuring.hpp"

namespace lodbench::runner {
namespace {

double alpha_of(const Gate& gate) {
  return gate.number("alpha").value_or(0.05);
}

class TTestKind final : public GateKind {
 public:
  TTestKind()
      : GateKind(
            {.name = "t_test",
             .judged = Judged::on_whole_looks,
             .keys = {Parameter::number("alpha", "The level of a t_test; 0.05 by default").above(0).at_most(0.5)}}) {}

  [[nodiscard]] Check measure(Check check, const Measured& data) const override {
    const GatedValues values(check.gate, *data.samples);
    if (values.flaw) return in_error(std::move(check), *values.flaw);
    const double alpha = alpha_of(check.gate);
    check.count = values.count();
    const stats::Difference& test = check.comparison.emplace(values.compare(1 - alpha)).t_test;
    const bool differs = test.varies() ? test.p_value() < alpha : test.estimate != 0;
    check.verdict = differs ? Verdict::fail : Verdict::pass;
    if (differs) check.worst_seeds = values.most_different_seeds(stats::Sides::both);
    check.notes.emplace_back(
        differs ? "a t-test finds any difference, however small; an equivalent gate asks whether it matters"
                : "a t-test that finds no difference has not shown that there is none");
    return check;
  }

  [[nodiscard]] std::string allowed(const Gate& gate) const override { return "p >= " + exact_text(alpha_of(gate)); }
};

}  // namespace

const GateKind& t_test_gate() {
  static const TTestKind kind;
  return kind;
}

}  // namespace lodbench::runner
