using System;
using static Lodbench.Library;

namespace Lodbench {
  /// <summary>The features that an entity has, and their levels. <c>costs</c> has a number for each resource, or none.</summary>
  public sealed class Plan : Owner {
    public Plan(uint resources = 1) {
      Check(Native.lod_plan_create(resources, ref Handle));
    }

    public void AddLevel(uint feature, Audacity audacity, params long[] costs) =>
        Check(Native.lod_plan_add_level(Handle, feature, ref audacity, ref First<long>(costs), Count<long>(costs)));

    public void AddRequirement(uint feature, uint level, uint needsFeature, params uint[] needsLevels) =>
        Check(Native.lod_plan_add_requirement(Handle, feature, level, needsFeature, ref First<uint>(needsLevels), Count<uint>(needsLevels)));

    public void AddTransition(uint feature, uint fromLevel, uint toLevel, bool isForbidden, Audacity audacity, params long[] costs) =>
        Check(Native.lod_plan_add_transition(Handle, feature, fromLevel, toLevel, isForbidden, ref audacity, ref First<long>(costs), Count<long>(costs)));

    public void AddSurcharge(uint feature, uint level, uint otherFeature, uint otherLevel, Audacity audacity, params long[] costs) =>
        Check(Native.lod_plan_add_surcharge(Handle, feature, level, otherFeature, otherLevel, ref audacity, ref First<long>(costs), Count<long>(costs)));

    public void AddCap(uint feature, uint level, uint most) => Check(Native.lod_plan_add_cap(Handle, feature, level, most));
  }

  /// <summary>Chooses the levels that viewers would notice least. A span lasts until its method is called again.</summary>
  public sealed class Trader : Owner {
    readonly Room<Sighting> seen = new Room<Sighting>();
    readonly Room<uint> changed = new Room<uint>();

    public Trader(Plan plan, TraderOptions options, Obstacles occluders = null) {
      Check(Native.lod_trader_create(HandleOf(plan), ref options, HandleOf(occluders), ref Handle), occluders);
      GC.KeepAlive(plan);
    }

    /// <summary>Adds entities, or overrules their levels. All get the same, one for each feature.</summary>
    public void Set(ReadOnlySpan<uint> entities, ReadOnlySpan<uint> levels) =>
        Check(Native.lod_trader_set(Handle, ref First(entities), Count(entities), ref First(levels), Count(levels)));

    public void Remove(ReadOnlySpan<uint> entities) => Check(Native.lod_trader_remove(Handle, ref First(entities), Count(entities)));
    public void Pin(ReadOnlySpan<uint> entities, bool isPinned = true) => Check(Native.lod_trader_pin(Handle, ref First(entities), Count(entities), isPinned));

    /// <summary>Sightings without a renderer. Entity i is at <c>positions[i]</c>.</summary>
    public ReadOnlySpan<Sighting> Look(ReadOnlySpan<Viewer> viewers, ReadOnlySpan<Float3> positions) {
      Status status;
      do status = Native.lod_trader_look(Handle, ref First(viewers), Count(viewers), ref First(positions), Count(positions),
                                         ref seen.First, seen.Capacity, ref seen.Count);
      while (seen.Grew(status));
      return seen.Checked(this, status);
    }

    /// <summary><c>budgets</c> has an amount for each resource. <c>usage</c> gets as many, unless it is empty.</summary>
    public Trade Trade(ReadOnlySpan<Sighting> sightings, float elapsedS, ReadOnlySpan<long> budgets, Span<long> usage = default(Span<long>)) {
      var trade = new Trade();
      Check(Native.lod_trader_trade(Handle, ref First(sightings), Count(sightings), elapsedS, ref First(budgets),
                                    ref Matching<long>(usage, budgets.Length, nameof(usage), true), Count(budgets), ref trade));
      return trade;
    }

    /// <summary>The entities whose levels the last trade changed.</summary>
    public ReadOnlySpan<uint> Changed() {
      Status status;
      do status = Native.lod_trader_changed(Handle, ref changed.First, changed.Capacity, ref changed.Count);
      while (changed.Grew(status));
      return changed.Checked(this, status);
    }

    public void ReadLevels(uint feature, ReadOnlySpan<uint> entities, Span<uint> levels) =>
        Check(Native.lod_trader_levels(Handle, feature, ref First(entities), Count(entities), ref Matching<uint>(levels, entities.Length, nameof(levels))));
  }

  /// <summary>Turns a budget in milliseconds into units for the trader, from what each frame took.</summary>
  public sealed class TimeBudget : Owner {
    public TimeBudget(double budgetMs, double msPerUnit = 1e-6, double tolerance = 0.1) {
      Check(Native.lod_time_budget_create(budgetMs, msPerUnit, tolerance, ref Handle));
    }

    public long Units {
      get {
        long units = 0;
        Check(Native.lod_time_budget_units(Handle, ref units));
        return units;
      }
    }

    public void Set(double budgetMs) => Check(Native.lod_time_budget_set(Handle, budgetMs));
    public void Report(long units, double workMs, double overheadMs = 0) => Check(Native.lod_time_budget_report(Handle, units, workMs, overheadMs));
  }
}
