package dreamlog.projections.settings;

import static dreamlog.events.Step.COPYING;
import static dreamlog.events.Step.DECIDING;
import static dreamlog.events.Step.NONE;
import static dreamlog.events.Step.READING;
import static dreamlog.projections.settings.Allowed.COLUMNS;
import static dreamlog.projections.settings.Allowed.IDS;
import static dreamlog.projections.settings.Allowed.LIMITS;
import static dreamlog.projections.settings.Allowed.OBJECTS;
import static dreamlog.projections.settings.Allowed.SEND_FROM;
import static dreamlog.projections.settings.Allowed.SQL_NAME;
import static dreamlog.projections.settings.Allowed.STRINGS;
import static dreamlog.projections.settings.Allowed.SWITCH;
import static dreamlog.projections.settings.Allowed.TEXT;
import static dreamlog.projections.settings.Allowed.THREADS;
import static dreamlog.projections.settings.Allowed.ZONE;
import static dreamlog.projections.settings.Allowed.number;
import static dreamlog.projections.settings.Allowed.oneOf;
import static dreamlog.projections.settings.Allowed.someOf;
import static dreamlog.projections.settings.Allowed.whole;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.Step;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keys of {@code dreaming.json}. A default of null means that Hermes's own configuration or the host supplies it. */
@SuppressWarnings("ImmutableEnumChecker") // An Allowed never changes.
public enum Setting {
    TIMEZONE("timezone", READING, ZONE, "null", "TIMEZONE"),
    TRUSTED_CHAT_IDS("trusted_chat_ids", READING, IDS, "[]", "TRUSTED_CHAT_IDS"),
    TRUST_PRIVATE_CHATS("trust_private_chats", READING, SWITCH, "true"),
    TRUST_SESSIONS_WITHOUT_CHAT("trust_sessions_without_chat", READING, SWITCH, "true"),
    EXCLUDED_THREADS("excluded_threads", READING, THREADS, "{}", "EXCLUDED_THREADS"),
    UNTRUSTED_SOURCES("untrusted_sources", READING, IDS, "[]", "UNTRUSTED_SOURCES"),
    TRUSTED_SOURCES("trusted_sources", COPYING, IDS, "[]"),
    EXCLUDE_PATTERNS("exclude_patterns", COPYING, STRINGS, "[]"),
    PEOPLE("people", READING, OBJECTS, "[]"),
    OWNER("owner", COPYING, TEXT, "\"\""),
    AGENT_NAMES("agent_names", READING, STRINGS, "[]"),
    EXTRA_STOPWORDS("extra_stopwords", READING, STRINGS, "[]"),
    MIN_LATIN_LENGTH("token_min_len.latin", READING, whole(1), "4"),
    MIN_OTHER_LENGTH("token_min_len.other", READING, whole(1), "5"),
    MEMORY_PATHS("durable_memory_paths", COPYING, STRINGS, "[\"memories/MEMORY.md\",\"memories/USER.md\"]"),
    MEMORY_LIMITS("memory_char_limits", DECIDING, LIMITS, "null"),
    FACT_SOURCE(
            "fact_source", COPYING, oneOf("holographic", "sqlite", "jsonl", "none"), "\"holographic\"", "FACT_SOURCE"),
    FACT_STORE_PATH("fact_store_path", COPYING, TEXT, "\"\"", "FACT_STORE"),
    FACT_TABLE("fact_table", COPYING, SQL_NAME, "\"facts\""),
    FACT_COLUMNS("fact_columns", COPYING, COLUMNS, "{}"),
    EXTRA_FACT_SOURCES("extra_fact_sources", COPYING, OBJECTS, "[]"),
    PROFILE_HINT_TERMS("profile_hint_terms", READING, STRINGS, "null"),
    PROFILE_CATEGORIES(
            "profile_categories",
            READING,
            STRINGS,
            "[\"user\",\"user_pref\",\"preference\",\"profile\",\"personal\",\"family\"]"),
    ALIAS_RULES("alias_rules", READING, OBJECTS, "[]"),
    PINNED_MARKERS("pinned_markers", READING, STRINGS, "[\"📌\",\"[pinned]\"]"),
    PROBES("probes", COPYING, STRINGS, "[]"),
    REJECT_REASK_DAYS("reject_reask_days", DECIDING, whole(0), "180"),
    MEMORY_LOSS_FRACTION("memory_loss_alert_fraction", DECIDING, number(0.001, 1), "0.25"),
    DIARY_HEADING("diary.heading", DECIDING, TEXT, "\"## Dream\""),
    DIARY_KEEP("diary.keep_sections", DECIDING, whole(Integer.MIN_VALUE), "90", "DIARY_KEEP"),
    DIARY_PATH("diary.path", DECIDING, TEXT, "\"memories/DREAMS.md\""),
    DIARY_LANGUAGE("diary.language", DECIDING, oneOf("auto", "en", "ru", "zh"), "\"auto\""),
    THEMES_DAYS("windows.themes_days", READING, whole(1), "14", "WINDOW_DAYS"),
    CORROBORATION_DAYS("windows.corroboration_days", READING, whole(1), "60", "CORR_DAYS"),
    ENTRY_DECAY_DAYS("windows.md_decay_days", READING, whole(1), "60", "MD_DECAY_DAYS"),
    RELEVANCE("weights.relevance", DECIDING, number(0, Double.MAX_VALUE), "0.3"),
    FREQUENCY("weights.frequency", DECIDING, number(0, Double.MAX_VALUE), "0.24"),
    QUERY_DIVERSITY("weights.query_diversity", DECIDING, number(0, Double.MAX_VALUE), "0.15"),
    RECENCY("weights.recency", DECIDING, number(0, Double.MAX_VALUE), "0.15"),
    CONSOLIDATION("weights.consolidation", DECIDING, number(0, Double.MAX_VALUE), "0.1"),
    CONCEPTUAL_RICHNESS("weights.conceptual_richness", DECIDING, number(0, Double.MAX_VALUE), "0.06"),
    MIN_SCORE("gates.min_score", DECIDING, number(0, Double.MAX_VALUE), "0.55", "MIN_SCORE"),
    MIN_MENTIONS("gates.min_mentions", DECIDING, whole(0), "3", "MIN_MENTIONS"),
    TRUST_FLOOR("gates.feedback_trust_floor", DECIDING, number(0, 1), "null"),
    NEW_FACTS_CAP("gates.new_facts_cap", DECIDING, whole(0), "30", "NEW_FACTS_CAP"),
    PUBLISH_CAP("gates.publish_cap", DECIDING, whole(0), "15"),
    FEEDBACK_CAP("gates.feedback_cap", DECIDING, whole(0), "5"),
    PROMOTION_COOLDOWN("gates.promotion_cooldown_days", DECIDING, whole(0), "3", "PROMOTION_COOLDOWN_DAYS"),
    SEEN_COOLDOWN("gates.seen_cooldown_days", DECIDING, whole(0), "14", "SEEN_COOLDOWN_DAYS"),
    ENTRY_ASK_COOLDOWN("gates.md_ask_cooldown_days", DECIDING, whole(0), "14", "MD_ASK_COOLDOWN_DAYS"),
    ENTRY_CONFIRMED_COOLDOWN(
            "gates.md_confirmed_cooldown_days", DECIDING, whole(0), "90", "MD_CONFIRMED_COOLDOWN_DAYS"),
    PENDING_DIR("pending.dir", COPYING, TEXT, "\"pending/memory\""),
    PENDING_ALERT_MIN("pending.alert_min", DECIDING, whole(0), "5"),
    PENDING_ALERT_DAYS("pending.alert_days", DECIDING, whole(0), "7"),
    KEYWORDS_ENABLED("keywords.enabled", DECIDING, SWITCH, "false"),
    KEYWORDS_CAP("keywords.cap", DECIDING, whole(0), "10"),
    DUPLICATES_ENABLED("duplicates.enabled", READING, SWITCH, "true"),
    MIN_CONTAINMENT("duplicates.min_containment", READING, number(0.1, 1), "0.7"),
    QUESTIONS_PER_NIGHT("duplicates.per_night", READING, whole(0), "1"),
    QUESTION_COOLDOWN("duplicates.question_cooldown_days", READING, whole(0), "180"),
    MAX_PAIR_CHECKS("duplicates.max_pair_checks", READING, whole(0), "200000"),
    DUPLICATE_MAX_CHARS("duplicates.max_chars", READING, whole(1), "2000"),
    MEMORY_MB("corroboration.memory_mb", READING, whole(1), "256"),
    CHAT_STORES_READ("chat_stores.read", READING, SWITCH, "false"),
    PROMOTE_FROM("chat_stores.promote_from", COPYING, IDS, "[]"),
    TASK_OUTCOMES("task_outcomes", READING, SWITCH, "false"),
    EXTRACT_MAX_MESSAGES("extract.max_messages", NONE, whole(1), "200"),
    EXTRACT_MAX_CHARS("extract.max_chars", NONE, whole(1), "40000"),
    EXTRACT_MIN_MESSAGES("extract.min_messages", NONE, whole(0), "15"),
    EXTRACT_BACKFILL_DAYS("extract.backfill_days", NONE, whole(0), "60"),
    EXTRACT_MESSAGE_CHARS("extract.message_chars", NONE, whole(1), "400"),
    EXTRACT_EXISTING_FACTS("extract.existing_facts_cap", NONE, whole(0), "80"),
    EXTRACT_MAX_RETRIES("extract.max_retries", NONE, whole(1), "10"),
    MAX_CONTENT("precheck.max_content", DECIDING, whole(1), "300"),
    MEMORY_FULL_PERCENT("precheck.memory_full_pct", DECIDING, whole(0), "85"),
    TIMEOUT_SECONDS("precheck.timeout_sec", DECIDING, whole(0), "600"),
    ACTIONABLE_KEYS(
            "precheck.actionable_keys",
            DECIDING,
            STRINGS,
            "[\"new_facts_reviewed\",\"promotions\",\"fact_decays\",\"md_decays\",\"conflicts\",\"quarantined\",\"alerts\",\"duplicate_pairs_published\"]"),
    EXPECTED_ROLES(
            "cron.expected_roles", NONE, someOf(0, "night", "extract", "sweep"), "[\"night\",\"extract\",\"sweep\"]"),
    APPLY_MODE("apply.mode", DECIDING, oneOf("agent", "ask", "auto"), "\"agent\""),
    RECALL_ENABLED("recall.enabled", NONE, SWITCH, "false"),
    RECALL_BRIEF_TOKENS("recall.brief_tokens", NONE, whole(0), "700"),
    RECALL_TURN_TOKENS("recall.turn_tokens", NONE, whole(0), "400"),
    READER_MODE("reader.mode", READING, oneOf("off", "shadow", "on"), "\"off\""),
    READER_PROVIDER("reader.provider", NONE, oneOf("hermes", "local"), "\"hermes\""),
    READER_LOCAL_URL("reader.local.url", NONE, TEXT, "\"\""),
    READER_LOCAL_MODEL("reader.local.model", NONE, TEXT, "\"\""),
    READER_LEARN("reader.learn", COPYING, SWITCH, "true"),
    READER_EXCLUDE_CHATS("reader.exclude_chats", READING, IDS, "[]"),
    READER_MAX_TOKENS("reader.max_tokens_per_night", NONE, whole(0), "100000"),
    READER_TIMEOUT("reader.timeout_sec", NONE, whole(1), "120"),
    KEEP_DELETED_TEXT("log.keep_deleted_text", NONE, SWITCH, "false"),
    STATE_ASKED("state.asked", NONE, TEXT, "\"cache/dream-asked.json\"", "ASKED_STATE"),
    STATE_REJECTED("state.rejected", NONE, TEXT, "\"cache/dream-rejected.json\"", "REJECTED_STATE"),
    STATE_SEEN("state.seen", NONE, TEXT, "\"cache/dream-seen.json\"", "SEEN_STATE"),
    STATE_SNAPSHOT("state.snapshot", NONE, TEXT, "\"cache/dream-snapshot.json\"", "SNAPSHOT_STATE"),
    STATE_PROPOSALS("state.proposals", NONE, TEXT, "\"cache/dream-proposals.json\"", "PROPOSALS_STATE"),
    STATE_FORGET_SWEEP("state.forget_sweep", NONE, TEXT, "\"cache/dream-forget-sweep.json\"", "FORGET_STATE"),
    STATE_DIARY_INDEX("state.diary_index", NONE, TEXT, "\"cache/dream-diary-index.json\"", "DIARY_INDEX"),
    STATE_JUDGE_CACHE("state.judge_cache", NONE, TEXT, "\"cache/dream-judge.json\"", "JUDGE_CACHE"),
    STATE_JUDGE_JOURNAL("state.judge_journal", NONE, TEXT, "\"cache/dream-judge-journal.jsonl\"", "JUDGE_JOURNAL"),
    STATE_JUDGE_HEALTH("state.judge_health", NONE, TEXT, "\"cache/dream-judge-health.json\"", "JUDGE_HEALTH"),
    STATE_JUDGE_MANIFEST(
            "state.judge_manifest", NONE, TEXT, "\"cache/dream-judge-export-manifest.json\"", "JUDGE_MANIFEST"),
    JUDGE_MODE("judge.mode", DECIDING, oneOf("off", "shadow", "veto"), "\"off\""),
    JUDGE_PROVIDERS("judge.providers", DECIDING, someOf(1, "jev", "openai", "local"), "[\"jev\"]"),
    JUDGE_TAU("judge.tau", DECIDING, number(0.5, 1), "0.5"),
    JUDGE_SEND_FROM("judge.send_from", DECIDING, SEND_FROM, "[]"),
    JUDGE_SEND_SOURCES("judge.send_sources", DECIDING, IDS, "[]"),
    JUDGE_SEND_FACT_STORES("judge.send_fact_stores", DECIDING, IDS, "[]"),
    JUDGE_SEND_NO_CHAT("judge.send_no_chat_sessions", DECIDING, SWITCH, "false"),
    JUDGE_MAX_ATTEMPTS("judge.max_attempts", DECIDING, whole(0), "250"),
    JUDGE_MAX_COST("judge.max_cost_usd", DECIDING, number(0, Double.MAX_VALUE), "0.05"),
    JUDGE_EXCERPTS("judge.excerpts", DECIDING, SWITCH, "false"),
    JUDGE_JEV_MODEL("judge.jev.model", DECIDING, TEXT, "\"typesafe/jev-1.14\""),
    JUDGE_LOCAL_URL("judge.local.url", DECIDING, TEXT, "\"\""),
    JUDGE_LOCAL_MODEL("judge.local.model", DECIDING, TEXT, "\"\""),
    JUDGE_LOCAL_API("judge.local.api", DECIDING, oneOf("systemone", "chat"), "\"systemone\"");

    /** Lists that may hold a person's words, and are therefore sealed in the log. */
    public static final Set<Setting> PERSONAL = Collections.unmodifiableSet(EnumSet.of(
            EXCLUDE_PATTERNS,
            PEOPLE,
            AGENT_NAMES,
            EXTRA_STOPWORDS,
            PROFILE_HINT_TERMS,
            PROFILE_CATEGORIES,
            ALIAS_RULES,
            PINNED_MARKERS,
            PROBES));

    private final String key;
    private final Step step;
    private final Allowed allowed;
    private final String defaultJson;
    private final @Nullable String variable;

    Setting(String key, Step step, Allowed allowed, String defaultJson) {
        this(key, step, allowed, defaultJson, null);
    }

    Setting(String key, Step step, Allowed allowed, String defaultJson, @Nullable String variable) {
        this.key = key;
        this.step = step;
        this.allowed = allowed;
        this.defaultJson = defaultJson;
        this.variable = variable;
    }

    public static Optional<Setting> named(String key) {
        return Arrays.stream(values())
                .filter(setting -> setting.key.equals(key))
                .findAny();
    }

    public String key() {
        return key;
    }

    /** The first step whose result this can change. */
    public Step bearsOn() {
        return step;
    }

    public Allowed allowed() {
        return allowed;
    }

    public JsonNode byDefault() {
        return Settings.json(defaultJson).orElseThrow();
    }

    /** The environment variable that overrides the file. */
    public Optional<String> variable() {
        return Optional.ofNullable(variable).map(name -> "DREAM_" + name);
    }

    /** The variable that does override the file here. An empty one gives an empty list, and else nothing. */
    public Optional<String> variableIn(Map<String, String> environment) {
        return variable()
                .filter(environment::containsKey)
                .or(() -> Optional.of("DREAM_FAMILY_CHAT_IDS").filter(name -> this == TRUSTED_CHAT_IDS))
                .filter(environment::containsKey)
                .filter(name -> !environment.getOrDefault(name, "").isBlank()
                        || byDefault().isContainerNode()
                        || key.startsWith("state."));
    }
}
