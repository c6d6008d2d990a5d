select account_key as key, name, country, sectors as industries, revenue
from {{ ref('clean_accounts') }}
