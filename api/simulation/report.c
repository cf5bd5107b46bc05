#include "api/simulation/simulation.h"
#include "api/wire/json/struct_writer.h"
#include "api/wire/reply_json.h"
#include "service/simulation/scripts.h"

static const char *const STATISTIC_PREFIXES[STATISTIC_COUNT] = {
    [STATISTIC_FIRST_SIGHTING] = ",\"time_to_first_sighting\":",
    [STATISTIC_FIRST_HIT] = ",\"time_to_first_hit\":",
    [STATISTIC_FIRST_KILL] = ",\"time_to_kill\":",
    [STATISTIC_FIRST_DEATH] = ",\"time_to_death\":",
    [STATISTIC_DEALT] = ",\"damage_dealt\":",
    [STATISTIC_TAKEN] = ",\"damage_taken\":",
    [STATISTIC_HEALING_DONE] = ",\"healing_done\":",
    [STATISTIC_HEALING_TAKEN] = ",\"healing_taken\":",
    [STATISTIC_KILLS] = ",\"kills\":",
    [STATISTIC_DEATHS] = ",\"deaths\":",
    [STATISTIC_LINKS] = ",\"links_crossed\":"};

// Opens the next object in a list. The writer holds only that list's items.
static void begin_timed(Writer *list, double time) {
    write_number(list, writer_size(list) > 0 ? ",{\"time\":" : "{\"time\":", time);
}

static void begin_entry(Writer *list, const MatchTick *turn, double time) {
    begin_timed(list, time);
    write_number(list, ",\"tick\":", turn->number);
}

static void log_event(Writer *timeline, const MatchTick *turn, const Event *event) {
    begin_entry(timeline, turn, event_lands_later(event) ? turn->end : turn->start);
    EventView view = event_view(event);
    write_struct(timeline, ',', EVENT_FIELDS, &view, NULL);
}

static void log_crossing(Writer *timeline, const MatchTick *turn, const Crossing *crossing) {
    begin_entry(timeline, turn, turn->start);
    write_text(timeline, ",\"type\":\"link\",\"source\":", crossing->body->id);
    write_text(timeline, ",\"name\":", crossing->link.id);
    write_text(timeline, ",\"kind\":", crossing->link.kind);
    write_vector(timeline, ",\"position\":", crossing->body->position);
    write_raw(timeline, "}");
}

static void log_events(Writer *timeline, const MatchTick *turn, const Event *events, int count, bool later) {
    for (int i = 0; i < count; i++)
        if (event_lands_later(&events[i]) == later)
            log_event(timeline, turn, &events[i]);
}

static void log_timeline(Writer *timeline, const MatchTick *turn) {
    for (int i = 0; i < turn->changed.count; i++) {
        const Body *agent = &turn->snapshot.agents[turn->changed.items[i]].body;
        const Decision *decision = &turn->reply.decisions[turn->changed.items[i]];
        begin_entry(timeline, turn, turn->start);
        write_text(timeline, ",\"type\":\"state\",\"source\":", agent->id);
        write_text(timeline, ",\"state\":", decision->state);
        write_text(timeline, ",\"action\":", decision->action);
        write_text(timeline, ",\"target\":", decision->target);
        write_vector(timeline, ",\"position\":", agent->position);
        write_raw(timeline, "}");
    }
    for (int i = 0; i < turn->crossings.count; i++)
        log_crossing(timeline, turn, &turn->crossings.items[i]);
    for (int later = 0; later <= 1; later++) {
        log_events(timeline, turn, turn->reply.events.items, turn->reply.events.count, later);
        log_events(timeline, turn, turn->scripted.items, turn->scripted.count, later);
    }
}

void simulation_check_walk(Writer *problems, Work *work, const MatchSettings *rules, int script,
                           const Snapshot *first) {
    int point = scripts_point_out_of_reach(work, rules, &rules->scripts[script], first);
    if (point == NONE)
        return;
    begin_timed(problems, 0);
    ProblemText text = {
        first->targets[rules->scripts[script].target].id, work_format(work, "/scripts/%d", script),
        "unreachable",
        work_format(work, "a body of the target's radius cannot get to point %d of its path", point)};
    write_struct(problems, ',', PROBLEM_FIELDS, &text, NULL);
}

void simulation_log_turn(RunLog *log, const Simulation *simulation, const PostedSnapshot *first,
                         const MatchTick *turn) {
    for (int i = 0; i < turn->problems.count; i++) {
        begin_timed(&log->problems, turn->start);
        ProblemText text = problem_text(log->problems.work, &turn->snapshot, &turn->problems.items[i]);
        write_struct(&log->problems, ',', PROBLEM_FIELDS, &text, NULL);
    }
    if (simulation->has_timeline)
        log_timeline(&log->timeline, turn);
    if (simulation->frame_every == 0 || turn->number % simulation->frame_every != 0)
        return;
    PostedSnapshot posted = {turn->snapshot, .map = first->map, .seed = first->seed};
    begin_entry(&log->frames, turn, turn->start);
    write_raw(&log->frames, ",\"snapshot\":");
    snapshot_write(&log->frames, &posted);
    write_raw(&log->frames, ",\"reply\":");
    reply_write(&log->frames, &posted, &turn->reply);
    write_raw(&log->frames, "}");
}

static void write_figures(Writer *writer, Statistics statistics) {
    for (Statistic figure = 0; figure < STATISTIC_COUNT; figure++)
        if (!isnan(statistics.of[figure]))
            write_number(writer, STATISTIC_PREFIXES[figure], quantize(statistics.of[figure]));
}

// Each state's seconds are a mean over `lives` agents.
static void write_states(Writer *writer, StateTimes *stays, double dt, double lives) {
    double total = 0;
    state_times_sort(stays);
    for (int i = 0; i < stays->count; i++)
        total += (double)stays->items[i].ticks;
    write_raw(writer, ",\"states\":[");
    for (int i = 0; i < stays->count; i++) {
        double ticks = (double)stays->items[i].ticks;
        write_comma(writer, i);
        write_text(writer, "{\"state\":", stays->items[i].state);
        write_number(writer, ",\"seconds\":", quantize(ticks * dt / lives));
        write_number(writer, ",\"share\":", quantize(ticks / total));
        write_raw(writer, "}");
    }
    write_raw(writer, "]");
}

static void write_records(Writer *writer, const char *prefix, Participants records, double dt) {
    write_raw(writer, prefix);
    for (int i = 0; i < records.count; i++) {
        Participant *record = records.items[i];
        const Body *body = &record->body;
        write_comma(writer, i);
        write_text(writer, "{\"id\":", body->id);
        write_text_if_any(writer, ",\"monster\":", record->monster);
        write_text(writer, ",\"team\":", body->team);
        if (!isnan(body->hp))
            write_number(writer, ",\"hp\":", body->hp);
        write_vector(writer, ",\"position\":", body->position);
        write_figures(writer, record->statistics);
        if (record->monster)
            write_states(writer, &record->state_times, dt, 1);
        write_raw(writer, "}");
    }
    write_raw(writer, "]");
}

static void write_list(Writer *writer, const char *prefix, Bytes items) {
    write_raw(writer, prefix);
    write_bytes(writer, items);
    write_raw(writer, "]");
}

void simulation_write_run(Writer *writer, const Simulation *simulation, double seed, Match *match,
                          RunLog *log) {
    write_number(writer, writer_size(writer) > 0 ? ",{\"seed\":" : "{\"seed\":", seed);
    write_figures(writer, statistics_of_all(match->agents));
    write_records(writer, ",\"agents\":[", match->agents, simulation->dt);
    write_records(writer, ",\"targets\":[", match->targets, simulation->dt);
    write_list(writer, ",\"problems\":[", writer_finish(&log->problems));
    if (simulation->has_timeline)
        write_list(writer, ",\"timeline\":[", writer_finish(&log->timeline));
    if (simulation->frame_every > 0)
        write_list(writer, ",\"frames\":[", writer_finish(&log->frames));
    write_raw(writer, "}");
}

static void write_spreads(Writer *writer, Cohort *cohort) {
    for (Statistic figure = 0; figure < STATISTIC_COUNT; figure++) {
        Distribution spread = summary_distribution(&cohort->samples[figure]);
        write_raw(writer, STATISTIC_PREFIXES[figure]);
        write_number(writer, "{\"count\":", spread.count);
        if (spread.count > 0) {
            write_number(writer, ",\"mean\":", quantize(spread.mean));
            write_number(writer, ",\"median\":", quantize(spread.median));
            write_number(writer, ",\"min\":", quantize(spread.least));
            write_number(writer, ",\"max\":", quantize(spread.most));
        }
        write_raw(writer, "}");
    }
}

static void write_summary(Writer *writer, MatchSummary *summary, double dt) {
    write_number(writer, ",\"summary\":{\"runs\":", summary->runs);
    write_spreads(writer, &summary->overall);
    write_raw(writer, ",\"monsters\":[");
    for (int i = 0; i < summary->monsters.count; i++) {
        Cohort *cohort = &summary->monsters.items[i];
        write_comma(writer, i);
        write_text(writer, "{\"monster\":", cohort->name);
        write_text(writer, ",\"team\":", cohort->team);
        write_number(writer, ",\"count\":", quantize((double)cohort->lives / summary->runs));
        write_spreads(writer, cohort);
        write_states(writer, &cohort->state_times, dt, (double)cohort->lives);
        write_raw(writer, "}");
    }
    write_raw(writer, "],\"targets\":[");
    for (int i = 0; i < summary->targets.count; i++) {
        write_comma(writer, i);
        write_text(writer, "{\"id\":", summary->targets.items[i].name);
        write_spreads(writer, &summary->targets.items[i]);
        write_raw(writer, "}");
    }
    write_raw(writer, "]}");
}

Bytes simulation_to_json(const Simulation *simulation, MatchSummary *summary, Bytes runs) {
    Writer writer = {.work = summary->work};
    write_number(&writer, "{\"revision\":", (double)simulation->rules.catalog->revision);
    write_number(&writer, ",\"dt\":", simulation->dt);
    write_number(&writer, ",\"duration\":", quantize(simulation->ticks * simulation->dt));
    write_summary(&writer, summary, simulation->dt);
    write_list(&writer, ",\"runs\":[", runs);
    write_raw(&writer, "}\n");
    return writer_finish(&writer);
}
