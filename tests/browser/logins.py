def log_in(page, name, password):
    """Send the login form that the page is showing."""
    page.fill("[name=username]", name)
    page.fill("[name=password]", password)
    page.keyboard.press("Enter")


def cookies_of(browser, product, name, password):
    with browser.new_context(base_url=product.url) as context:
        page = context.new_page()
        page.goto("/")
        log_in(page, name, password)
        page.wait_for_selector(".panels")
        return context.storage_state()
