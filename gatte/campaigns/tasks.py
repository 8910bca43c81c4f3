from balcao.core.jobs.services.broker import app
from gatte.campaigns.services import campaigns, running


@app.task(name=campaigns.TASK)
def advance_campaign(campaign_id: int) -> None:
    running.advance(campaign_id)
