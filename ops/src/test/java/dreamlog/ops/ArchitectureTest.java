package dreamlog.ops;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaCall;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dreamlog");

    @Test
    void eachModuleUsesOnlyThoseAboveIt() {
        List<String> modules = Stream.of("events", "projections", "pipeline", "replay", "ops")
                .map(name -> "dreamlog." + name + "..")
                .toList();
        for (int i = 1; i < modules.size(); i++) {
            noClasses()
                    .that()
                    .resideInAPackage(modules.get(i - 1))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(modules.subList(i, modules.size()).toArray(String[]::new))
                    .check(SOURCE);
        }
    }

    @Test
    void noPackagesLieOnACycle() {
        slices().matching("dreamlog.(**)").should().beFreeOfCycles().check(SOURCE);
    }

    @Test
    void projectionsTouchNoFileClockNetworkRandomnessOrDefault() {
        noClasses()
                .that()
                .resideInAPackage("dreamlog.projections..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "(java\\.nio\\.file|java\\.net|java\\.sql|dreamlog\\.events\\.log)\\..*|java\\.io\\.File.*|java\\.time\\.Clock|.*Random")
                .orShould()
                .callMethodWhere(
                        calling(
                                ".*\\.(now|currentTimeMillis|nanoTime|getenv|systemDefault|getDefault|defaultCharset|random)\\(.*"
                                        + "|java\\.lang\\.String\\.(toLowerCase\\(\\)|toUpperCase\\(\\)|getBytes\\(\\)|format\\(java\\.lang\\.String.*|formatted.*)"))
                .check(SOURCE);
    }

    @Test
    void decidingSeesNoTextAndRenderingNeverTokenisesOrScreens() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..projections.beliefs..", "..projections.plan..", "..projections.report.deciding..")
                .should()
                .dependOnClassesThat()
                .haveSimpleName("Texts")
                .check(SOURCE);
        noClasses()
                .that()
                .resideInAnyPackage("..projections.rendering..", "..projections.report.rendering..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..projections.language..", "..projections.screen..", "..projections.reading..")
                .check(SOURCE);
    }

    /** The rules are in {@code projections}, which the first test keeps from all of {@code pipeline}. These stay there. */
    @Test
    void noRuleTakesAJournal() {
        classes()
                .that()
                .haveNameMatching(".*\\.(AnswerDecider|Decider|Beliefs|Visibility|Rights|AnswerChecks|BatchRecorder)")
                .should()
                .resideInAPackage("dreamlog.projections..")
                .check(SOURCE);
    }

    @Test
    void replayNeverWrites() {
        noClasses()
                .that()
                .resideInAPackage("dreamlog.replay..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(".*\\.(Journal|LogWriter|WritableLog|PrivateFiles|ForeignDb)")
                .check(SOURCE);
    }

    @Test
    void onlyModelCallsAndThePageUseTheNetwork() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dreamlog.pipeline.models..", "dreamlog.ops.ui..")
                .and()
                .doNotHaveSimpleName("CountingModel") // The benchmark's own server on loopback.
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.net\\.(http\\..*|.*Socket.*|.*Connection|InetAddress)|net\\.openhft\\.chronicle\\.core\\.OS")
                .check(SOURCE);
    }

    private static DescribedPredicate<JavaCall<?>> calling(String pattern) {
        return DescribedPredicate.describe(
                "the JDK's " + pattern,
                call -> call.getTarget().getFullName().startsWith("java.")
                        && call.getTarget().getFullName().matches(pattern));
    }

    @Test
    void theDoorAloneOpensTheLogAndCarriesOutEffects() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dreamlog.pipeline.app..", "dreamlog.pipeline.effects..")
                .should()
                .callMethodWhere(
                        target(
                                "dreamlog\\.pipeline\\.(journal\\.Journal\\.(open|rehearse)|effects\\.Effects\\.(run|requests))\\(.*"))
                .check(SOURCE);
        noClasses()
                .that()
                .resideInAPackage("dreamlog.ops..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(".*\\.(Journal|CatchUp)")
                .check(SOURCE);
    }

    @Test
    void oneClassAppendsAnswersAndOnlyANightOpensOne() {
        noClasses()
                .that()
                .doNotHaveSimpleName("NightRun")
                .should()
                .callConstructorWhere(target(".*\\$NightOpened\\.<init>.*"))
                .check(SOURCE);
        noClasses()
                .that()
                .doNotHaveSimpleName("AnswerDecider")
                .and()
                .doNotHaveSimpleName("ProposalAnswered")
                .should()
                .callConstructorWhere(target(".*\\$ProposalAnswered\\.<init>.*"))
                .check(SOURCE);
        noClasses()
                .that()
                .doNotHaveSimpleName("Journal")
                .should()
                .callMethodWhere(target(".*\\.Ruling\\$Taken\\.event\\(.*"))
                .check(SOURCE);
    }

    private static DescribedPredicate<JavaCall<?>> target(String pattern) {
        return DescribedPredicate.describe(
                pattern, call -> call.getTarget().getFullName().matches(pattern));
    }

    @Test
    void thePageFoldsNoLedgerAndBuildsNoBeliefsOfItsOwn() {
        noClasses()
                .that()
                .resideInAPackage("dreamlog.ops.ui..")
                .should()
                .callMethodWhere(target("dreamlog\\.projections\\..*\\.(apply\\(.*|Beliefs\\.of\\(.*Ledger.*)"))
                .orShould()
                .callConstructorWhere(target(".*\\.Ledger\\.<init>.*"))
                .check(SOURCE);
    }

    @Test
    void beliefsProposalsAndTellingKnowNothingOfTheReport() {
        noClasses()
                .that()
                .resideInAPackage("dreamlog.projections..")
                .and()
                .resideOutsideOfPackage("..projections.report..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..projections.report..")
                .check(SOURCE);
    }
}
