#include "tests/fuzz/harness.h"

#include "api/base/job.h"
#include "api/editing/bundle.h"
#include "api/wire/json/writer.h"
#include "db/embedded.h"
#include "tests/fuzz/mutate.h"

#include <stdio.h>
#include <stdlib.h>

// Far below the service's limits, so that runs are quick and many are aborted midway.
#define MEMORY_LIMIT (32 * MIB)
enum { STEP_LIMIT = 1000 * 1000 };

extern const EmbeddedFile FIXTURE[];

Store *fixture_store;
const Catalog *fixture_catalog;

// Holds the fixture. It stays reachable, so LeakSanitizer does not report it.
static Work fixture_work = {.arena = {.limit = EDIT_MEMORY_LIMIT}, .steps_left = EDIT_STEP_LIMIT};
static Repository *repository;

_Noreturn void harness_fail(const char *property, const char *file, int line) {
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, property);
    abort();
}

json_t *require_json(Bytes answer) {
    json_error_t error;
    json_t *value = json_loadb(answer.data, answer.size,
                               JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error);
    if (!value)
        fprintf(stderr, "%s, at byte %d of %.*s\n", error.text, error.position, (int)answer.size,
                answer.data);
    REQUIRE(value);
    return value;
}

bool require_faults_if_refused(const Faults *faults, bool is_accepted) {
    REQUIRE(is_accepted == (faults->count == 0));
    return is_accepted;
}

static size_t head_size(Bytes input) {
    const char *end = input.size > 0 && input.data[0] != '{' ? memchr(input.data, '\n', input.size) : NULL;
    return end ? (size_t)(end + 1 - input.data) : 0;
}

FuzzRequest request_of(Work *work, Bytes input) {
    size_t size = head_size(input);
    char *rest = text_of(work, (Bytes){input.data, size > 0 ? size - 1 : 0}), *verb = strsep(&rest, " ");
    return (FuzzRequest){verb, rest ? rest : "", {input.data + size, input.size - size}};
}

Bytes request_with_body(Work *work, Bytes input, Bytes body) {
    Writer writer = {.work = work};
    write_bytes(&writer, (Bytes){input.data, head_size(input)});
    write_bytes(&writer, body);
    return writer_finish(&writer);
}

const char *fixture_id(Kind kind, unsigned number) {
    int first = 0, count = 0;
    for (int i = 0; i < fixture_catalog->count; i++) {
        first += fixture_catalog->documents[i]->kind < kind;
        count += fixture_catalog->documents[i]->kind == kind;
    }
    REQUIRE(count > 0);
    return fixture_catalog->documents[first + (int)(number % (unsigned)count)]->id;
}

static void load_fixture(Faults *faults, void *context) {
    (void)context;
    Edit edit = {.is_bundle = true};
    if (bundle_read(faults, bytes_of_text(FIXTURE->text), &edit.changes))
        repository_edit(repository, faults, &edit);
    for (int i = 0; i < faults->listed.count; i++)
        fprintf(stderr, "fixture.json: %s: %s\n", faults->listed.items[i].pointer,
                faults->listed.items[i].detail);
    fixture_catalog = repository_catalog(repository, faults->work);
    mutate_setup(faults);
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    (void)count;
    (void)arguments;
    parse_setup();
    StoreError error;
    fixture_store = store_open(":memory:", STORE_OWNER, &error);
    repository = fixture_store ? repository_open(fixture_store, LOAD_DOCUMENTS, 1, &error) : NULL;
    REQUIRE(repository);
    Faults faults = {.work = &fixture_work};
    job_run(&faults, load_fixture, NULL);
    REQUIRE(faults.count == 0);
    return 0;
}

static Work small_work(void) {
    return (Work){.arena = {.limit = MEMORY_LIMIT}, .steps_left = STEP_LIMIT};
}

// Every refusal must be a well-formed 4xx: no input may cause a 5xx.
static void check_faults(const Faults *faults) {
    if (faults->count == 0)
        return;
    REQUIRE(faults->status >= 400 && faults->status < 500);
    REQUIRE(faults->listed.count > 0 && faults->listed.count <= MAX_FAULTS);
    for (int i = 0; i < faults->listed.count; i++) {
        Fault fault = faults->listed.items[i];
        REQUIRE(strlen(fault.code) > 0 && strlen(fault.detail) > 0);
        REQUIRE(strlen(fault.pointer) == 0 || fault.pointer[0] == '/');
        REQUIRE(fault.line >= 0 && fault.column >= 0);
    }
}

static void run(Faults *faults, void *input) {
    target_run(faults, *(Bytes *)input);
}

int LLVMFuzzerTestOneInput(const char *data, size_t size) {
    Work work = small_work();
    Faults faults = {.work = &work};
    job_run(&faults, run, &(Bytes){data, size});
    check_faults(&faults);
    arena_release(&work.arena);
    return 0;
}

typedef struct {
    Bytes input, other, result;
} Mutation;

static void mutate(Faults *faults, void *context) {
    Mutation *mutation = context;
    mutation->result = target_mutate(faults, mutation->input, mutation->other);
}

// Returns the mutated input's size, or 0 if there is none or it does not fit.
static size_t mutate_into(char *out, size_t capacity, Mutation mutation) {
    Work work = small_work();
    job_run(&(Faults){.work = &work}, mutate, &mutation);
    size_t size = mutation.result.size <= capacity ? mutation.result.size : 0;
    if (size > 0)
        memmove(out, mutation.result.data, size);
    arena_release(&work.arena);
    return size;
}

size_t LLVMFuzzerCustomMutator(char *data, size_t size, size_t capacity, unsigned seed) {
    mutate_seed(seed);
    size_t made = one_in(8) ? 0 : mutate_into(data, capacity, (Mutation){.input = {data, size}});
    return made > 0 ? made : LLVMFuzzerMutate(data, size, capacity);
}

size_t LLVMFuzzerCustomCrossOver(const char *data, size_t size, const char *other, size_t other_size,
                                 char *out, size_t capacity, unsigned seed) {
    mutate_seed(seed);
    return one_in(3) ? mutate_into(out, capacity, (Mutation){{data, size}, .other = {other, other_size}}) : 0;
}
