package dreamlog.ops.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;

/** Headless Chromium, driven as a person would use it. Both programs are named, so Selenium downloads nothing. */
final class Chromium implements AutoCloseable {
    private final ChromeDriver driver;

    Chromium(Path profile) {
        ChromeOptions options = new ChromeOptions()
                .setBinary(program("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--window-size=1280,1000",
                        "--user-data-dir=" + profile);
        if (new UnixSystem().getUid() == 0) {
            // Chromium's sandbox refuses to start as root.
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(program("chromedriver"))
                        .build(),
                options);
    }

    /** From {@code -Dchromium=FILE} or {@code -Dchromedriver=FILE}, else from the PATH. */
    private static File program(String name) {
        return Stream.concat(
                        Stream.ofNullable(System.getProperty(name)).map(File::new),
                        Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                                .map(folder -> new File(folder, name)))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new AssertionError(
                        name + " is not on the PATH. Install it, or name it with -D" + name + "=FILE."));
    }

    void open(String address) {
        driver.get(address);
    }

    /** The page draws itself when answers arrive, so every look at it is repeated until it holds. */
    static void eventually(ThrowingRunnable check) {
        await().atMost(Duration.ofSeconds(15))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .ignoreExceptionsMatching(
                        e -> e instanceof NoSuchElementException || e instanceof StaleElementReferenceException)
                .untilAsserted(check);
    }

    List<String> texts(String selector) {
        return driver.findElements(By.cssSelector(selector)).stream()
                .map(WebElement::getText)
                .toList();
    }

    void shows(String selector, String... pieces) {
        eventually(() -> assertThat(String.join("\n", texts(selector))).contains(pieces));
    }

    /** Clicks the first link or button within the selector that holds the words. */
    void click(String within, String words) {
        eventually(() -> driver.findElements(By.cssSelector(within + " :is(a, button)")).stream()
                .filter(element -> element.getText().contains(words))
                .findFirst()
                .orElseThrow(() -> new AssertionError("Nothing to click in " + within + " says " + words))
                .click());
    }

    /** The second click comes once the page has drawn what follows the first, at the same spot. With a count of 2 it is half of a double click. */
    void clickTwice(String selector, int count, Runnable drawn) {
        isReady(selector);
        List<?> spot = (List<?>) driver.executeScript(
                "const box = document.querySelector(arguments[0]).getBoundingClientRect(); return [box.x + box.width / 2, box.y + box.height / 2]",
                selector);
        clickAt(spot, 1);
        drawn.run();
        clickAt(spot, count);
    }

    /** Makes the requests that match fail, and no others. */
    void block(String... patterns) {
        driver.executeCdpCommand("Network.enable", Map.of());
        driver.executeCdpCommand("Network.setBlockedURLs", Map.of("urls", List.of(patterns)));
    }

    private void clickAt(List<?> spot, int count) {
        for (String type : List.of("mousePressed", "mouseReleased")) {
            driver.executeCdpCommand(
                    "Input.dispatchMouseEvent",
                    Map.of("type", type, "x", spot.get(0), "y", spot.get(1), "button", "left", "clickCount", count));
        }
    }

    void unfold(String selector) {
        eventually(() ->
                driver.findElement(By.cssSelector(selector + " > summary")).click());
    }

    void isReady(String selector) {
        eventually(() -> assertThat(driver.findElement(By.cssSelector(selector)).isEnabled())
                .isTrue());
    }

    /** Replaces what the dialog's field holds, and presses Enter. */
    void submit(String words) {
        isReady("dialog .primary");
        WebElement field = driver.findElement(By.cssSelector("dialog textarea"));
        field.clear();
        field.sendKeys(words, Keys.ENTER);
    }

    void reload() {
        driver.navigate().refresh();
    }

    void back() {
        driver.navigate().back();
    }

    void holds(String expression, Object value) {
        eventually(() -> assertThat(evaluate(expression)).as(expression).isEqualTo(value));
    }

    void lacks(String selector, String... pieces) {
        eventually(() -> assertThat(String.join("\n", texts(selector))).doesNotContain(pieces));
    }

    void focus(String selector) {
        eventually(() -> driver.findElement(By.cssSelector(selector)).sendKeys(""));
    }

    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /** All of the document, seen or not. */
    String source() {
        return driver.getPageSource();
    }

    Object evaluate(String expression) {
        return driver.executeScript("return " + expression);
    }

    void resize(int width) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    }

    /** Script errors, failed requests and violations of the content policy since the last call. */
    List<String> complaints() {
        return driver.manage().logs().get("browser").getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }

    void choose(String selector, String option) {
        eventually(() -> driver.findElement(By.cssSelector(selector))
                .findElement(By.xpath("option[starts-with(., '" + option + "')]"))
                .click());
    }

    /** Opens the menu of the line that holds the words. */
    void clickBeside(String words) {
        eventually(() -> driver.findElement(By.xpath("//li[contains(., '" + words + "')]/button"))
                .click());
    }
}
