package dreamlog.projections.settings;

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
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keys of {@code dreaming.json}. A default of null means that Hermes's own configuration or the host supplies it. */
@SuppressWarnings("ImmutableEnumChecker") // An Allowed never changes.
public enum Setting {
    TIMEZONE("timezone", ZONE, "null", "TIMEZONE"),
    TRUSTED_CHAT_IDS("trusted_chat_ids", IDS, "[]", "TRUSTED_CHAT_IDS"),
    TRUST_PRIVATE_CHATS("trust_private_chats", SWITCH, "true"),
    TRUST_SESSIONS_WITHOUT_CHAT("trust_sessions_without_chat", SWITCH, "true"),
    EXCLUDED_THREADS("excluded_threads", THREADS, "{}", "EXCLUDED_THREADS"),
    UNTRUSTED_SOURCES("untrusted_sources", IDS, "[]", "UNTRUSTED_SOURCES"),
    TRUSTED_SOURCES("trusted_sources", IDS, "[]"),
    EXCLUDE_PATTERNS("exclude_patterns", STRINGS, "[]"),
    PEOPLE("people", OBJECTS, "[]"),
    AGENT_NAMES("agent_names", STRINGS, "[]"),
    EXTRA_STOPWORDS("extra_stopwords", STRINGS, "[]"),
    MIN_LATIN_LENGTH("token_min_len.latin", whole(1), "4"),
    MIN_OTHER_LENGTH("token_min_len.other", whole(1), "5"),
    MEMORY_PATHS("durable_memory_paths", STRINGS, "[\"memories/MEMORY.md\",\"memories/USER.md\"]"),
    MEMORY_LIMITS("memory_char_limits", LIMITS, "null"),
    FACT_SOURCE("fact_source", oneOf("holographic", "sqlite", "jsonl", "none"), "\"holographic\"", "FACT_SOURCE"),
    FACT_STORE_PATH("fact_store_path", TEXT, "\"\"", "FACT_STORE"),
    FACT_TABLE("fact_table", SQL_NAME, "\"facts\""),
    FACT_COLUMNS("fact_columns", COLUMNS, "{}"),
    EXTRA_FACT_SOURCES("extra_fact_sources", OBJECTS, "[]"),
    PROFILE_HINT_TERMS("profile_hint_terms", STRINGS, "null"),
    PROFILE_CATEGORIES(
            "profile_categories",
            STRINGS,
            "[\"user\",\"user_pref\",\"preference\",\"profile\",\"personal\",\"family\"]"),
    ALIAS_RULES("alias_rules", OBJECTS, "[]"),
    PINNED_MARKERS("pinned_markers", STRINGS, "[\"📌\",\"[pinned]\"]"),
    PROBES("probes", STRINGS, "[]"),
    REJECT_REASK_DAYS("reject_reask_days", whole(0), "180"),
    MEMORY_LOSS_FRACTION("memory_loss_alert_fraction", number(0.001, 1), "0.25"),
    DIARY_HEADING("diary.heading", TEXT, "\"## Dream\""),
    DIARY_KEEP("diary.keep_sections", whole(Integer.MIN_VALUE), "90", "DIARY_KEEP"),
    DIARY_PATH("diary.path", TEXT, "\"memories/DREAMS.md\""),
    DIARY_LANGUAGE("diary.language", oneOf("auto", "en", "ru", "zh"), "\"auto\""),
    THEMES_DAYS("windows.themes_days", whole(1), "14", "WINDOW_DAYS"),
    CORROBORATION_DAYS("windows.corroboration_days", whole(1), "60", "CORR_DAYS"),
    ENTRY_DECAY_DAYS("windows.md_decay_days", whole(1), "60", "MD_DECAY_DAYS"),
    RELEVANCE("weights.relevance", number(0, Double.MAX_VALUE), "0.3"),
    FREQUENCY("weights.frequency", number(0, Double.MAX_VALUE), "0.24"),
    QUERY_DIVERSITY("weights.query_diversity", number(0, Double.MAX_VALUE), "0.15"),
    RECENCY("weights.recency", number(0, Double.MAX_VALUE), "0.15"),
    CONSOLIDATION("weights.consolidation", number(0, Double.MAX_VALUE), "0.1"),
    CONCEPTUAL_RICHNESS("weights.conceptual_richness", number(0, Double.MAX_VALUE), "0.06"),
    MIN_SCORE("gates.min_score", number(0, Double.MAX_VALUE), "0.55", "MIN_SCORE"),
    MIN_MENTIONS("gates.min_mentions", whole(0), "3", "MIN_MENTIONS"),
    TRUST_FLOOR("gates.feedback_trust_floor", number(0, 1), "null"),
    NEW_FACTS_CAP("gates.new_facts_cap", whole(0), "30", "NEW_FACTS_CAP"),
    PUBLISH_CAP("gates.publish_cap", whole(0), "15"),
    FEEDBACK_CAP("gates.feedback_cap", whole(0), "5"),
    PROMOTION_COOLDOWN("gates.promotion_cooldown_days", whole(0), "3", "PROMOTION_COOLDOWN_DAYS"),
    SEEN_COOLDOWN("gates.seen_cooldown_days", whole(0), "14", "SEEN_COOLDOWN_DAYS"),
    ENTRY_ASK_COOLDOWN("gates.md_ask_cooldown_days", whole(0), "14", "MD_ASK_COOLDOWN_DAYS"),
    ENTRY_CONFIRMED_COOLDOWN("gates.md_confirmed_cooldown_days", whole(0), "90", "MD_CONFIRMED_COOLDOWN_DAYS"),
    PENDING_DIR("pending.dir", TEXT, "\"pending/memory\""),
    PENDING_ALERT_MIN("pending.alert_min", whole(0), "5"),
    PENDING_ALERT_DAYS("pending.alert_days", whole(0), "7"),
    KEYWORDS_ENABLED("keywords.enabled", SWITCH, "false"),
    KEYWORDS_CAP("keywords.cap", whole(0), "10"),
    DUPLICATES_ENABLED("duplicates.enabled", SWITCH, "true"),
    MIN_CONTAINMENT("duplicates.min_containment", number(0.1, 1), "0.7"),
    QUESTIONS_PER_NIGHT("duplicates.per_night", whole(0), "1"),
    QUESTION_COOLDOWN("duplicates.question_cooldown_days", whole(0), "180"),
    MAX_PAIR_CHECKS("duplicates.max_pair_checks", whole(0), "200000"),
    DUPLICATE_MAX_CHARS("duplicates.max_chars", whole(1), "2000"),
    MEMORY_MB("corroboration.memory_mb", whole(1), "256"),
    CHAT_STORES_READ("chat_stores.read", SWITCH, "false"),
    PROMOTE_FROM("chat_stores.promote_from", IDS, "[]"),
    TASK_OUTCOMES("task_outcomes", SWITCH, "false"),
    EXTRACT_MAX_MESSAGES("extract.max_messages", whole(1), "200"),
    EXTRACT_MAX_CHARS("extract.max_chars", whole(1), "40000"),
    EXTRACT_MIN_MESSAGES("extract.min_messages", whole(0), "15"),
    EXTRACT_BACKFILL_DAYS("extract.backfill_days", whole(0), "60"),
    EXTRACT_MESSAGE_CHARS("extract.message_chars", whole(1), "400"),
    EXTRACT_EXISTING_FACTS("extract.existing_facts_cap", whole(0), "80"),
    EXTRACT_MAX_RETRIES("extract.max_retries", whole(1), "3"),
    MAX_CONTENT("precheck.max_content", whole(1), "300"),
    MEMORY_FULL_PERCENT("precheck.memory_full_pct", whole(0), "85"),
    TIMEOUT_SECONDS("precheck.timeout_sec", whole(0), "600"),
    ACTIONABLE_KEYS(
            "precheck.actionable_keys",
            STRINGS,
            "[\"new_facts_reviewed\",\"promotions\",\"fact_decays\",\"md_decays\",\"conflicts\",\"quarantined\",\"alerts\",\"duplicate_pairs_published\"]"),
    EXPECTED_ROLES("cron.expected_roles", someOf(0, "night", "extract", "sweep"), "[\"night\",\"extract\",\"sweep\"]"),
    KEEP_DELETED_TEXT("log.keep_deleted_text", SWITCH, "false"),
    STATE_ASKED("state.asked", TEXT, "\"cache/dream-asked.json\"", "ASKED_STATE"),
    STATE_REJECTED("state.rejected", TEXT, "\"cache/dream-rejected.json\"", "REJECTED_STATE"),
    STATE_SEEN("state.seen", TEXT, "\"cache/dream-seen.json\"", "SEEN_STATE"),
    STATE_SNAPSHOT("state.snapshot", TEXT, "\"cache/dream-snapshot.json\"", "SNAPSHOT_STATE"),
    STATE_PROPOSALS("state.proposals", TEXT, "\"cache/dream-proposals.json\"", "PROPOSALS_STATE"),
    STATE_FORGET_SWEEP("state.forget_sweep", TEXT, "\"cache/dream-forget-sweep.json\"", "FORGET_STATE"),
    STATE_DIARY_INDEX("state.diary_index", TEXT, "\"cache/dream-diary-index.json\"", "DIARY_INDEX"),
    STATE_JUDGE_CACHE("state.judge_cache", TEXT, "\"cache/dream-judge.json\"", "JUDGE_CACHE"),
    STATE_JUDGE_JOURNAL("state.judge_journal", TEXT, "\"cache/dream-judge-journal.jsonl\"", "JUDGE_JOURNAL"),
    STATE_JUDGE_HEALTH("state.judge_health", TEXT, "\"cache/dream-judge-health.json\"", "JUDGE_HEALTH"),
    STATE_JUDGE_MANIFEST("state.judge_manifest", TEXT, "\"cache/dream-judge-export-manifest.json\"", "JUDGE_MANIFEST"),
    JUDGE_MODE("judge.mode", oneOf("off", "shadow", "veto"), "\"off\""),
    JUDGE_PROVIDERS("judge.providers", someOf(1, "jev", "openai", "local"), "[\"jev\"]"),
    JUDGE_TAU("judge.tau", number(0.5, 1), "0.5"),
    JUDGE_SEND_FROM("judge.send_from", SEND_FROM, "[]"),
    JUDGE_SEND_SOURCES("judge.send_sources", IDS, "[]"),
    JUDGE_SEND_FACT_STORES("judge.send_fact_stores", IDS, "[]"),
    JUDGE_SEND_NO_CHAT("judge.send_no_chat_sessions", SWITCH, "false"),
    JUDGE_MAX_ATTEMPTS("judge.max_attempts", whole(0), "250"),
    JUDGE_MAX_COST("judge.max_cost_usd", number(0, Double.MAX_VALUE), "0.05"),
    JUDGE_EXCERPTS("judge.excerpts", SWITCH, "false"),
    JUDGE_JEV_MODEL("judge.jev.model", TEXT, "\"typesafe/jev-1.14\""),
    JUDGE_LOCAL_URL("judge.local.url", TEXT, "\"\""),
    JUDGE_LOCAL_MODEL("judge.local.model", TEXT, "\"\""),
    JUDGE_LOCAL_API("judge.local.api", oneOf("systemone", "chat"), "\"systemone\"");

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
    private final Allowed allowed;
    private final String defaultJson;
    private final @Nullable String variable;

    Setting(String key, Allowed allowed, String defaultJson) {
        this(key, allowed, defaultJson, null);
    }

    Setting(String key, Allowed allowed, String defaultJson, @Nullable String variable) {
        this.key = key;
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
}
