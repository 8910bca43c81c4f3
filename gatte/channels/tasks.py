from balcao.core.jobs.services.broker import app
from gatte.channels.services import arrivals, downloads, health


@app.task(name=arrivals.TASK)
def handle_arrivals(channel_id: int) -> None:
    arrivals.handle(channel_id)


@app.task(name=downloads.TASK)
def download(download_id: int) -> None:
    downloads.fetch(download_id)


@app.task(name=health.TASK)
def probe(channel_id: int) -> None:
    health.probe(channel_id)
