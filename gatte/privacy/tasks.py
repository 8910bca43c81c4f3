from balcao.core.jobs.services.broker import app
from gatte.privacy.services import retention


@app.task(name=retention.TASK)
def erase_quiet_contacts(company_id: int) -> None:
    retention.erase_some(company_id)
