-- A row for each role at an account that was kept.
select
    'contact-' || contact_id as contact_key,
    first_name || ' ' || last_name as name,
    lower(email) as email,
    'account-' || account_id as account_key,
    role,
    joined,
    left_on
from {{ source('raw', 'contacts') }}
where 'account-' || account_id in (select account_key from {{ ref('clean_accounts') }})
