select
    contact_key as person,
    account_key as company,
    role as title,
    joined as start,
    left_on as "end",
    left_on is null as current
from {{ ref('clean_contacts') }}
